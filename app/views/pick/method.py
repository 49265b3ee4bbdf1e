"""How fruit is followed and taken: ours, the published method, or any mix of the two."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.models.errors import PickDeskError
from app.models.perception.settings import PAPER
from app.models.picking.policies import POLICIES
from app.models.text import tr
from app.views.kit.fields import Choice, Number
from app.views.kit.layout import STRETCH, Form, column, row
from app.views.kit.text import Text
from app.views.pick.accuracy import REST_METHODS
from app.workers.session import Method, Session


class MethodPanel(QWidget):
    failed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._presets = {"ours": Method(), "paper": Method(perception=PAPER, policy="midpoint")}
        self.preset = Choice([("ours", tr("PickDesk")), ("paper", tr("Published method"))])
        self.preset.setPlaceholderText(tr("Your own mix"))
        self.tracker = Choice([("sway", tr("Sway")), ("deepsort", "DeepSORT")])
        self.rest_method = Choice((key, tr(name)) for key, name in REST_METHODS.items())
        self.policy = Choice((key, tr(policy.title)) for key, policy in POLICIES.items())
        self.near, self.far = (Number(1, 0.1, 10, tr("m"), decimals=2, steppers=False) for _ in range(2))
        caps = [(cap, tr("At most {count} fruit", count=cap)) for cap in (3, 5, 10)]
        self.cap = Choice[int | None]([(None, tr("Every fruit")), *caps])
        form = Form((tr("Method"), self.preset), (tr("Tracker"), self.tracker))
        form.add(tr("Rest point"), self.rest_method)
        form.add(tr("Policy"), self.policy)
        form.add(tr("Depth gate"), row(self.near, self.far), tr("Fruit nearer or further is never a target."))
        form.add(tr("Follow"), self.cap)
        rule = tr(
            "The Predict policy takes the fruit that can be had soonest. The others follow the Count rule."
        )
        self.setLayout(column(form, Text(rule, "caption", wrap=True), STRETCH))
        self.preset.changed.connect(self._on_preset)
        self.policy.changed.connect(self._on_policy)
        for field in (self.tracker, self.rest_method, self.near, self.far, self.cap):
            field.changed.connect(self._on_edited)
        session.settings_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        method, perception = self._session.method, self._session.method.perception
        self.preset.show_value(next((key for key, value in self._presets.items() if value == method), ""))
        self.tracker.show_value(perception.tracker)
        self.rest_method.show_value(perception.rest_method)
        self.policy.show_value(method.policy)
        self.near.show_value(perception.depth_range_m[0])
        self.far.show_value(perception.depth_range_m[1])
        self.cap.show_value(perception.cap)

    def _on_preset(self, key: str) -> None:
        method = self._presets[key]
        self._use(method.policy, **dict(method.perception))

    def _on_policy(self, policy: str) -> None:
        self._use(policy, rest_method=POLICIES[policy].rest_method)

    def _on_edited(self) -> None:
        self._use(
            self.policy.value(),
            tracker=self.tracker.value(),
            rest_method=self.rest_method.value(),
            depth_range_m=(self.near.value(), self.far.value()),
            cap=self.cap.value(),
        )

    def _use(self, policy: str, **changes: object) -> None:
        try:
            perception = self._session.method.perception.changed(**changes)
            self._session.use_method(Method(perception=perception, policy=policy))
        except PickDeskError as error:
            self.failed.emit(str(error))
            self._show()

"""The published code for a four-joint bud: P2, an anchored middle segment, and the others relative to it."""

import numpy as np
import torch
from torch import Tensor, nn

from app.models.arrays import Array
from app.models.perception.polylines import kmeans, segment_angles, segment_lengths, wrapped

ANCHORS = 3
RELATIVES = 6
"""l2 over its anchor, l1 and l3 over l2; a2 less its anchor, a1 and a3 less a2."""
_MARGIN = 1.25  # A sigmoid never reaches the ends of its range, and training turns and scales the labels.
_LEAST_PX = 0.01


def survey_joints(joints: Array) -> dict[str, list[float]]:
    """Anchors, and the range of each relative value, from buds (N, 4, 2) and their mirror images."""
    joints = np.concatenate([joints, joints * (-1, 1)])
    middles = segment_angles(joints)[:, 1]
    usual = np.angle(np.exp(1j * middles).sum())
    priors = {
        "lengths_px": kmeans(segment_lengths(joints)[:, 1].clip(_LEAST_PX), ANCHORS).tolist(),
        "angles_rad": wrapped(kmeans(wrapped(middles - usual), ANCHORS) + usual).tolist(),
        "limits": [1.0] * RELATIVES,
    }
    relatives = AnchorCode(priors).encode(torch.from_numpy(joints).float())[2]
    return priors | {"limits": (relatives.abs().amax(0) * _MARGIN + 0.1).tolist()}


class AnchorCode(nn.Module):
    lengths_px: Tensor
    angles_rad: Tensor
    gain: Tensor
    bias: Tensor

    def __init__(self, priors: dict[str, list[float]]) -> None:
        super().__init__()
        limits = torch.tensor(priors["limits"])
        bias = -limits * (torch.arange(RELATIVES) >= 3)  # Ratios start from 0; angles go either way.
        anchors = {name: torch.tensor(priors[name]) for name in ("lengths_px", "angles_rad")}
        for name, value in {**anchors, "gain": limits - bias, "bias": bias}.items():
            self.register_buffer(name, value, persistent=False)

    def relatives(self, logits: Tensor) -> Tensor:
        """K * sigmoid + b."""
        return self.gain * logits.sigmoid() + self.bias

    def encode(self, joints: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The length anchor, the angle anchor and the relative values of each bud (N, 4, 2)."""
        steps = joints.diff(dim=1)
        l1, l2, l3 = steps.norm(dim=2).clamp(min=_LEAST_PX).T
        a1, a2, a3 = torch.atan2(steps[..., 1], steps[..., 0]).T
        length_ids = (l2[:, None] - self.lengths_px).abs().argmin(1)
        angle_ids = wrapped(a2[:, None] - self.angles_rad).abs().argmin(1)
        ratios = torch.stack([l2 / self.lengths_px[length_ids], l1 / l2, l3 / l2], 1)
        turns = wrapped(torch.stack([a2 - self.angles_rad[angle_ids], a1 - a2, a3 - a2], 1))
        return length_ids, angle_ids, torch.cat([ratios, turns], 1)

    def decode(self, p2: Tensor, length_ids: Tensor, angle_ids: Tensor, relatives: Tensor) -> Tensor:
        """Joints (..., 4, 2), from P2 (..., 2) and what `encode` gives."""
        r2, r1, r3, t2, t1, t3 = relatives.unbind(-1)
        l2, a2 = r2 * _chosen(self.lengths_px, length_ids), t2 + _chosen(self.angles_rad, angle_ids)

        def step(length: Tensor, angle: Tensor) -> Tensor:
            return torch.stack([length * angle.cos(), length * angle.sin()], -1)

        p3 = p2 + step(l2, a2)
        return torch.stack([p2 - step(r1 * l2, a2 + t1), p2, p3, p3 + step(r3 * l2, a2 + t3)], -2)


def _chosen(anchors: Tensor, ids: Tensor) -> Tensor:
    """As `anchors[ids]`, which the quantiser would take for an embedding and fail on."""
    return (anchors * (ids[..., None] == torch.arange(ANCHORS, device=ids.device))).sum(-1)

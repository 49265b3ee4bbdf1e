"""YOLOv3-tiny on MobileNetV3-Small."""

from functools import partial
from typing import ClassVar

import timm
import torch
from torch import Tensor, nn

from app.models.learning.nets import blocks
from app.models.learning.nets.anchored import AnchoredNet
from app.models.learning.nets.attention import attention
from app.models.learning.spec import NetSpec

BACKBONE = "mobilenetv3_small_100.lamb_in1k"
_conv = partial(blocks.conv, act=nn.Hardswish)
_separable = partial(blocks.separable, kernel=5, act=nn.Hardswish)


class Shortcut(nn.Module):
    """A bottleneck with a 1x1 convolution and batch norm beside it."""

    def __init__(self, block: nn.Module, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.block = block
        self.beside = nn.Sequential(
            nn.Conv2d(inputs, outputs, 1, stride, bias=False), norm := nn.BatchNorm2d(outputs)
        )
        nn.init.zeros_(norm.weight)  # It starts silent, so that a pretrained bottleneck still works.

    def forward(self, x: Tensor) -> Tensor:
        return self.block(x) + self.beside(x)  # type: ignore[no-any-return]


class MobileNet(nn.Module):
    """48 channels at stride 16 and 576 at stride 32."""

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__()
        net = timm.create_model(BACKBONE, pretrained=pretrained)
        self.mean: Tensor
        self.spread: Tensor
        for name, key in (("mean", "mean"), ("spread", "std")):
            self.register_buffer(
                name, torch.tensor(net.pretrained_cfg[key][::-1])[:, None, None], persistent=False
            )
        net.conv_stem.weight.data = net.conv_stem.weight.data.flip(1)
        stages = [nn.Sequential(*map(self._with_shortcut, stage)) for stage in net.blocks[:5]]
        self.to16 = nn.Sequential(net.conv_stem, net.bn1, *stages[:4])
        self.to32 = nn.Sequential(stages[4], net.blocks[5])

    @staticmethod
    def _with_shortcut(block: nn.Module) -> Shortcut:
        layers = [layer for layer in block.children() if isinstance(layer, nn.Conv2d)]
        stride = max(layer.stride[0] for layer in layers)
        return Shortcut(block, layers[0].in_channels, layers[-1].out_channels, stride)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        at16 = self.to16((images - self.mean) / self.spread)
        return at16, self.to32(at16)


def _stack(inputs: int, width: int) -> nn.Sequential:
    return nn.Sequential(
        _conv(inputs, width),
        _separable(width, 2 * width),
        _conv(2 * width, width),
        _separable(width, 2 * width),
    )


class TinyMobile(AnchoredNet):
    levels: ClassVar[dict[int, int]] = {16: 256, 32: 512}

    def __init__(self, spec: NetSpec) -> None:
        super().__init__(spec)
        self.backbone = MobileNet(pretrained=False)
        self.attend16, self.attend32 = attention(spec.attention, 48), attention(spec.attention, 576)
        self.pool = blocks.Spp(576, 512, (1, 9, 13), act=nn.Hardswish)
        self.narrow, self.stack16 = _conv(512, 128), _stack(128 + 48, 128)
        self.shrink, self.stack32 = _separable(256, 256, stride=2), _stack(256 + 512, 256)

    def load_pretrained(self) -> None:
        self.backbone = MobileNet(pretrained=True)

    def features(self, images: Tensor) -> list[Tensor]:
        at16, at32 = self.backbone(images)
        at32 = self.pool(self.attend32(at32))
        at16 = self.stack16(torch.cat([blocks.doubled(self.narrow(at32)), self.attend16(at16)], 1))
        return [at16, self.stack32(torch.cat([self.shrink(at16), at32], 1))]

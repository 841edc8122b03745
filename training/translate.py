"""Turns PyTorch's operators (NCHW) into TensorFlow.js's (NHWC), folding batch norm and activations into layers."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, fx

from training.graph import Graph, Node, channels_last

FUSED_OPS = ("_FusedConv2D", "FusedDepthwiseConv2dNative", "_FusedMatMul")
Pair = Sequence[int]


class Translator(fx.Interpreter):
    """Each `op_` method takes the arguments of the ATen operator that it is named after."""

    def __init__(self, module: fx.GraphModule, target: Graph) -> None:
        super().__init__(module)
        self.target = target
        self.result_shape: tuple[int, ...] = ()

    def run_node(self, n: fx.Node) -> Any:
        if n.op == "call_module":  # The guards on the example's shape.
            return None
        self.result_shape = tuple(getattr(n.meta.get("val"), "shape", ()))
        result = super().run_node(n)
        if isinstance(result, Node) and n.op != "output":
            result.shape = self.result_shape
            result.shared |= len(n.users) > 1
        return result

    def call_function(self, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        operands = args[0] if isinstance(args[0], list | tuple) else args
        if not any(isinstance(operand, Node) for operand in operands):
            return target(*args, **kwargs)
        return getattr(self, "op_" + target.__name__.split(".")[0].rstrip("_"))(*args, **kwargs)

    def op_conv2d(
        self,
        x: Node,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Pair = (1, 1),
        padding: Pair = (0, 0),
        dilation: Pair = (1, 1),
        groups: int = 1,
    ) -> Node:
        if groups not in (1, len(weight)) or groups not in (1, x.shape[1]):
            raise NotImplementedError("A convolution must be dense or depthwise.")
        pad_y, pad_x = padding
        return self.layer(
            "_FusedConv2D" if groups == 1 else "FusedDepthwiseConv2dNative",
            x,
            weight.permute(2, 3, 1, 0) if groups == 1 else weight.permute(2, 3, 0, 1),
            torch.zeros(len(weight)) if bias is None else bias,
            strides=[1, *stride, 1],
            dilations=[1, *dilation, 1],
            data_format="NHWC",
            padding="EXPLICIT" if any(padding) else "VALID",
            explicit_paddings=[0, 0, pad_y, pad_y, pad_x, pad_x, 0, 0],
        )

    def op_linear(self, x: Node, weight: Tensor, bias: Tensor | None = None) -> Node:
        return self.layer("_FusedMatMul", x, weight.T, torch.zeros(len(weight)) if bias is None else bias)

    def op_batch_norm(
        self, x: Node, weight: Tensor, bias: Tensor, mean: Tensor, variance: Tensor, *settings: Any
    ) -> Node:
        _training, _momentum, epsilon, _cudnn = settings
        scale = weight / torch.sqrt(variance + epsilon)
        shift = bias - mean * scale
        if not can_fold_into(x):
            raise NotImplementedError("Batch norm must follow a convolution or a linear layer directly.")
        _, kernel, offset = x.inputs
        is_depthwise = x.op == "FusedDepthwiseConv2dNative"
        kernel.values = kernel.values * channels_last(scale[:, None] if is_depthwise else scale)
        offset.values = offset.values * channels_last(scale) + channels_last(shift)
        return x

    def op_relu(self, x: Node) -> Node:
        return self.activation("Relu", x)

    def op_relu6(self, x: Node) -> Node:
        return self.activation("Relu6", x)

    def op_hardtanh(self, x: Node, low: float, high: float) -> Node:
        if (low, high) != (0, 6):
            raise NotImplementedError("The only clipped activation is ReLU6.")
        return self.op_relu6(x)

    def op_softmax(self, x: Node, axis: int) -> Node:
        require_channel_axis(x, axis)
        return self.target.add("Softmax", [x])

    def op_add(self, a: Any, b: Any) -> Node:
        return self.arithmetic("AddV2", a, b)

    def op_mul(self, a: Any, b: Any) -> Node:
        return self.arithmetic("Mul", a, b)

    def op_mean(self, x: Node, axes: Sequence[int], keep: bool = False) -> Node:
        return self.target.add("Mean", [x, self.target.constant([(0, 3, 1, 2)[a] for a in axes])], keep_dims=keep)

    def op_adaptive_avg_pool2d(self, x: Node, size: Pair) -> Node:
        if tuple(size) != (1, 1):
            raise NotImplementedError("Adaptive pooling must be global.")
        return self.op_mean(x, (2, 3), keep=True)

    def op_flatten(self, x: Node, *_axes: int) -> Node:
        if x.shape[2:] not in ((), (1, 1)):
            raise NotImplementedError("Pool before flattening.")
        return self.target.add("Reshape", [x, self.target.constant([-1, x.shape[1]])])

    def op_upsample_bilinear2d(self, x: Node, _size: Any, align_corners: bool, *_scales: Any) -> Node:
        factors = [after // before for after, before in zip(self.result_shape[2:], x.shape[2:], strict=True)]
        graph = self.target
        size = graph.add("Slice", [graph.add("Shape", [x]), graph.constant([1]), graph.constant([2])])
        enlarged = graph.add("Mul", [size, graph.constant(factors)])
        return graph.add(
            "ResizeBilinear", [x, enlarged], align_corners=align_corners, half_pixel_centers=not align_corners
        )

    def op_dropout(self, x: Node, *_settings: Any) -> Node:
        return x

    def layer(self, op: str, x: Node, kernel: Tensor, bias: Tensor, **attributes: Any) -> Node:
        parameters = [self.target.constant(values.detach().numpy()) for values in (kernel, bias)]
        return self.target.add(op, [x, *parameters], fused_ops=["BiasAdd"], num_args=1, **attributes)

    def activation(self, op: str, x: Node) -> Node:
        if not can_fold_into(x):
            return self.target.add(op, [x])
        x.attributes["fused_ops"].append(op)
        return x

    def arithmetic(self, op: str, *operands: Node | Tensor | float) -> Node:
        def as_node(operand: Node | Tensor | float) -> Node:
            if isinstance(operand, Node):
                return operand
            values = torch.as_tensor(operand, dtype=torch.float32)
            return self.target.constant(channels_last(values[None] if values.ndim == 3 else values))

        return self.target.add(op, [as_node(operand) for operand in operands])


def can_fold_into(node: Node) -> bool:
    return node.op in FUSED_OPS and not node.shared and node.attributes["fused_ops"] == ["BiasAdd"]


def require_channel_axis(node: Node, axis: int) -> None:
    if axis % len(node.shape) != 1:
        raise NotImplementedError("This operator only works along the channels.")

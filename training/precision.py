"""Half precision for the heavy part of training, on processors where that is quicker."""

import torch

HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def quick_precision(enabled: bool = True) -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=enabled and HAS_BFLOAT16)

"""Tensors and modules of PyTorch cross the bridge."""

from importlib.util import find_spec

import pytest

from tests.courses import run, write

SOURCE = {
    "net.py": """
        import torch

        class Double(torch.nn.Module):
            def forward(self, x): return 2 * x

        def clear(x): x.zero_()
    """,
    "test_net.py": """
        import torch
        from net import Double, clear

        def test_forward(): torch.testing.assert_close(Double()(torch.ones(2)), torch.full((2,), 2.0))

        def test_in_place():
            clear(x := torch.ones(2))
            assert x.tolist() == [0, 0]
    """,
}


@pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed.")
def test_a_tensor_has_a_twin(tmp_path):
    done = run("import", write(tmp_path / "net", SOURCE), "--course", "course", cwd=tmp_path)
    assert done.returncode == 0 and "2 points" in done.stdout, done.stdout + done.stderr

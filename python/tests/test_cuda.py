"""What needs an NVIDIA GPU and PyTorch. Elsewhere it says that it skipped."""

import numpy as np
import pytest

import myriad
from conftest import VALIDATES, placed, shared

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch has no GPU")
CAMERAS = myriad.Cameras.look_at(np.tile([0, 0, 4], (64, 1)), (0, 0, 0), (128, 128))


def test_torch_takes_every_output_where_it_lies(scene, ball):
    scene.add(ball)
    names = ("color", "linear_color", "depth", "position", "normal", "id", "material")
    with myriad.Scene(cuda=False, validate=VALIDATES) as other:
        other.add(ball, id=scene.render(CAMERAS, "id")["id"].numpy().max())
        on_host = other.render(CAMERAS, names)
    for name, array in scene.render(CAMERAS, names).items():
        tensor = torch.from_dlpack(array)
        assert tensor.is_cuda and tensor.is_contiguous() and on_host[name].device == "cpu"
        assert tensor.data_ptr() == array.__cuda_array_interface__["data"][0]
        np.testing.assert_array_equal(tensor.cpu().numpy(), on_host[name])


def test_memory_is_not_drawn_to_while_a_stream_has_yet_to_read_it(scene, square):
    wall = scene.add(square)
    stream = torch.cuda.Stream()
    sums, places = [], set()
    for z in range(8):
        scene.move(wall, placed(0, 0, -z, 20))
        with torch.cuda.stream(stream):
            depth = torch.from_dlpack(scene.render(CAMERAS, "depth")["depth"])
            torch.cuda._sleep(100_000_000)
            sums.append(depth.mean())
        places.add(depth.data_ptr())
        del depth
    torch.cuda.synchronize()
    assert len(places) == 1
    np.testing.assert_allclose([float(one) for one in sums], 4 + np.arange(8), rtol=1e-4)


@pytest.mark.parametrize(("model", "reach"), [("apartment.glb", 0.3), ("DamagedHelmet.glb", 0.6)])
def test_a_real_scene_gives_the_same_arrays_whatever_came_before(model, reach):
    results = []
    for texture_budget, warm_up in ((256, slice(1)), (91, slice(None, None, -3))):
        with myriad.Scene(texture_budget_mib=texture_budget, validate=VALIDATES) as scene:
            scene.add(shared(f"hard_surface/{model}"))
            middle = scene.bounds.mean(axis=0)
            eyes = middle + reach * (scene.frame(count=64).world_from_camera[:, :3, 3] - middle)
            cameras = myriad.Cameras.look_at(eyes, middle, (512, 512))
            scene.render(cameras[warm_up])
            results += [scene.render(cameras, ("color", "depth", "normal", "material")) for _ in range(2)]
    assert (results[0]["depth"].numpy() > 0).mean() > 0.2
    differences = {
        name: [int((other[name].numpy() != first.numpy()).sum()) for other in results[1:]]
        for name, first in results[0].items()
    }
    assert differences == {name: [0, 0, 0] for name in results[0]}

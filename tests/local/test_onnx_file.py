import numpy as np
from onnx import TensorProto, helper, numpy_helper

from folkmoot.models.local import onnx_file


def test_a_model_has_the_bytes_that_onnx_gives_it():
    draw = np.random.default_rng(0)
    constants = {
        "one": np.array(1e-12, np.float32),
        "shape": np.array([-1, 2**40], np.int64),
        "turned": draw.normal(size=(3, 200, 130)).astype(np.float32).transpose(1, 2, 0),
        "levels": draw.integers(-63, 64, (127, 128), np.int8),
    }
    nodes = [
        ("Transpose", ["states"], "a", {"perm": [1, 0, 2]}),
        ("LayerNormalization", ["a", "one", "one"], "b", {"epsilon": 1e-7, "axis": -1}),
        ("DynamicQuantizeMatMul", ["b", "levels"], "next", {"domain": "com.microsoft"}),
    ]
    sets = {"": 20, "com.microsoft": 1}
    ours = onnx_file.model(
        "layer",
        [onnx_file.node(kind, inputs, output, **more) for kind, inputs, output, more in nodes],
        [onnx_file.constant(name, values) for name, values in constants.items()],
        [onnx_file.port("states", "int32", [12, "tokens"]), onnx_file.port("end", "int64", [1])],
        onnx_file.port("next", "float32", ["tokens", 768]),
        sets,
    )
    port = helper.make_tensor_value_info
    graph = helper.make_graph(
        [helper.make_node(kind, inputs, [output], **more) for kind, inputs, output, more in nodes],
        "layer",
        [port("states", TensorProto.INT32, [12, "tokens"]), port("end", TensorProto.INT64, [1])],
        [port("next", TensorProto.FLOAT, ["tokens", 768])],
        [numpy_helper.from_array(values, name) for name, values in constants.items()],
    )
    imports = [helper.make_opsetid(*each) for each in sets.items()]
    assert ours == helper.make_model(graph, opset_imports=imports, ir_version=9).SerializeToString()

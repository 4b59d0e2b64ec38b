"""Eight float64 values that a kernel treats as one, so that eight small systems are solved at once.

Each lane is rounded as a plain float is. numba vectorises loops, but cannot keep such a sum in a register.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from mlknn_rw.utils._compile import note_source

LANES = 8
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)

note_source(__name__, __file__)
intrinsic: Any = extending.intrinsic  # a kernel calls one without its first argument


class _LanesType(types.Type):
    pass


_TYPE = _LanesType("mlknn_rw.lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    place = [*arguments[1:3], context.get_constant(types.intp, 0)]
    return builder.bitcast(
        cgutils.get_item_pointer(context, builder, kind, array, place), _VECTOR.as_pointer()
    )


@intrinsic
def load(typing: Any, array: Any, i: Any, j: Any) -> Any:
    """`array[i, j]`, of a C-ordered float64 array whose third axis is the lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _TYPE(array, types.intp, types.intp), generate


@intrinsic
def store(typing: Any, array: Any, i: Any, j: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=8)
        return context.get_dummy_value()

    return types.none(array, types.intp, types.intp, _TYPE), generate


@intrinsic
def in_each_lane(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = _VECTOR(None)
        for lane in range(LANES):
            vector = builder.insert_element(vector, arguments[0], ir.IntType(32)(lane))
        return vector

    return _TYPE(types.float64), generate


def _define(instruction: str, *operators: Any) -> None:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)

    for operation in operators:
        type_callable(operation)(lambda _: lambda a, b: _TYPE if a == b == _TYPE else None)
        lower_builtin(operation, _TYPE, _TYPE)(generate)


_define("fadd", operator.add, operator.iadd)
_define("fsub", operator.sub, operator.isub)
_define("fmul", operator.mul)
_define("fdiv", operator.truediv)

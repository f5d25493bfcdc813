"""A quicker Numba compiler for inner functions: those that only compiled code calls.

Numba optimises each function and emits its machine code, with all that it calls, and then does so again in every
caller. Here an inner function stays as LLVM code, and that work is done once, in the entry point.

These classes extend private parts of Numba, so jit.py imports them only for the version that it names. Nothing is
patched: other users of Numba in the process compile as ever.
"""

# mypy: allow-untyped-calls

from graphlib import TopologicalSorter
from typing import Any

from numba.core import ir, typed_passes, types, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass


@register_pass(mutates_CFG=False, analysis_only=False)
class _IndexFromTheStart(FunctionPass):
    """Make every index of an array unsigned. Allowing for one that counts from the end takes a fifth of a fight."""

    _name = "index_from_the_start"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for call, signature in list(state.calltypes.items()):
            if _is_by_index(call) and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                del state.calltypes[call]  # Numba refuses to overwrite it
                state.calltypes[call] = signature.replace(args=(array, _unsigned(index), *value))
        return True


def _is_by_index(call: Any) -> bool:
    return isinstance(call, ir.SetItem) or (isinstance(call, ir.Expr) and call.op == "getitem")


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.UniTuple(types.uintp, len(index))
    return types.uintp


# Numba's other passes are for what inner functions do not use: closures, `with`, `raise` and whole-array arithmetic.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    _IndexFromTheStart,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _NoMachineCode:
    """A stand-in for Numba's code generator, which would crash as it wrote to a function that has no address."""

    def set_env(self, name: str, environment: object) -> None:
        pass


class _LinkOnlyLibrary(JITCodeLibrary):
    """One function's LLVM code, which can be linked into its callers but cannot be run."""

    @property
    def codegen(self) -> _NoMachineCode:
        return _NoMachineCode()

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """Join this function and all that it calls, each once. Only code that is to be run asks for that."""
        own, *called = map(JITCodeLibrary._get_module_for_linking, _callers_first(self))
        joined = own.clone()
        for module in called:
            joined.link_in(module, preserve=True)
        # LLVM passes arguments more cheaply to a function when it knows all of its callers.
        own_names = {function.name for function in own.functions if not function.is_declaration}
        for function in joined.functions:
            if not function.is_declaration and function.name not in own_names:
                function.linkage = "internal"
        return joined

    def get_pointer_to_function(self, name: str) -> int:
        return 0


def _callers_first(first: _LinkOnlyLibrary) -> list[Any]:
    """List the libraries that one needs, in order: LLVM leaves out a function that nothing has called yet."""
    calls: dict[Any, list[Any]] = {}
    waiting = [first]
    while waiting:
        library = waiting.pop()
        if library not in calls:
            # Numba's own libraries hold what they call already.
            calls[library] = library._linking_libraries if isinstance(library, _LinkOnlyLibrary) else []
            waiting += calls[library]
    return list(TopologicalSorter(calls).static_order())[::-1]


class QuickCompiler(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        pipeline = PassManager("inner function")
        for compiler_pass in _PASSES:
            pipeline.add_pass(compiler_pass)
        pipeline.finalize()
        return [pipeline]


class QuickInliningCompiler(QuickCompiler):
    def define_pipelines(self) -> list[Any]:
        # Numba compiles a function afresh for each set of options that its callers have. It has noted this one's
        # already, so a function that both sorts of caller use is compiled once.
        self.state.flags.forceinline = True
        return super().define_pipelines()


def options(inline: bool) -> dict[str, Any]:
    """Give Numba's options for an inner function. Such a function makes no arrays, so it counts no references."""
    compiler = QuickInliningCompiler if inline else QuickCompiler
    return {"pipeline_class": compiler, "forceinline": False, "no_cfunc_wrapper": True, "_nrt": False}

"""A module imports only from its own layer and those before it, and never in a circle."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import exactreg

LAYERS = """
    record errors limits files file_kinds progress arithmetic command distributions document data
    formula quantities models steps reading analyses checking course lab render api json_call
    typed web cli __main__
"""
PACKAGE = Path(exactreg.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def imports(module):
    """Those inside functions, and those that only a type checker sees, count too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("exactreg"):
            for alias in node.names:
                name = f"{node.module}.{alias.name}".removeprefix("exactreg.")
                if found := name if name in MODULES else name.rpartition(".")[0]:
                    yield found


def test_imports_point_one_way():
    def layer(module):
        return LAYERS.split().index(module.partition(".")[0])

    assert not {(a, b) for a in MODULES for b in imports(a) if layer(b) > layer(a)}


def test_no_modules_import_one_another_in_a_circle():
    order = TopologicalSorter({module: set(imports(module)) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)


def test_a_plain_fit_loads_only_what_it_needs():
    program = (
        "import sys, exactreg.cli; exactreg.cli.main(['fit', 'hurricanes']); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True
    )
    loaded = {
        name.removeprefix("exactreg.").partition(".")[0]
        for name in done.stdout.splitlines()[-1].split()
    }
    assert "models" in loaded
    assert not loaded & {
        "sympy",
        "numpy",
        "matplotlib",
        "quantities",
        "reading",
        "checking",
        "course",
        "lab",
    }


def test_no_text_is_ever_evaluated():
    forbidden = {"eval", "exec", "sympify", "parse_expr", "system", "popen"}
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert getattr(node, "id", getattr(node, "attr", None)) not in forbidden, path


def test_every_public_name_can_be_imported():
    assert all(getattr(exactreg, name).__name__ == name for name in exactreg.__all__)

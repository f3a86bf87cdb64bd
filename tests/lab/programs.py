"""Runs other people's solvers on what `export` writes."""

import json
import os
import re
import shutil
import subprocess

import pytest

# A larger sweep than the usual one: MELDPATH_MODEL_SEEDS=40 pytest tests/lab
SEEDS = int(os.environ.get("MELDPATH_MODEL_SEEDS", "2"))
IS_SWEEP = "MELDPATH_MODEL_SEEDS" in os.environ


def program(name):
    if not shutil.which(name):
        missing(f"there is no {name} on the PATH")
    return name


def module(name):
    if os.environ.get("MELDPATH_REQUIRE_SOLVERS"):
        return __import__(name, fromlist=["*"])
    return pytest.importorskip(name)


def missing(reason):
    (pytest.fail if os.environ.get("MELDPATH_REQUIRE_SOLVERS") else pytest.skip)(reason)


def gecode(text, *flags):
    """Each solution printed, as a dict from name to value."""
    command = [program("minizinc"), "--solver", "gecode", "--output-mode", "json", *flags, "-"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr + text
    return [json.loads(found) for found in re.findall(r"^\{.*?^\}", done.stdout, re.M | re.S)]


def sat(text, names=None):
    """Yields each solution once, decoded by the file's own comments; or its part on `names`."""
    module("pindakaas")
    clauses = module("pysat.formula").CNF(from_string=text).clauses
    direct = [(int(n), x, int(v)) for n, x, v in re.findall(r"c (\S+) means (.+) = (\S+)", text)]
    in_bits = {
        name: (int(lowest), [(int(w), int(n)) for w, n in re.findall(r"(\d+)\*\[(\S+)]", bits)])
        for name, lowest, bits in re.findall(r"^c (\S+) = (\S+)(.*)", text, re.M)
    }
    if names is not None:
        direct = [meaning for meaning in direct if meaning[1] in names]
        in_bits = {name: bits for name, bits in in_bits.items() if name in names}
    shown = {abs(n) for n, _, _ in direct} | {n for _, bits in in_bits.values() for _, n in bits}
    with module("pysat.solvers").Cadical153(bootstrap_with=clauses) as solver:
        for n in shown:
            solver.add_clause([n, -n])
        while solver.solve():
            true = set(solver.get_model())
            values = {name: value for n, name, value in direct if n in true}
            for name, (lowest, bits) in in_bits.items():
                values[name] = lowest + sum(weight for weight, n in bits if n in true)
            yield values
            if not shown:
                return
            solver.add_clause([-n if n in true else n for n in shown])


def highs(path):
    solver = module("highspy").Highs()
    solver.silent()
    solver.setOptionValue("mip_rel_gap", 0.0)
    assert solver.readModel(str(path)).name != "kError", path.read_text()
    return solver


def highs_best(solver):
    """The best value, or None."""
    solver.run()
    status = solver.getModelStatus().name
    assert status in ("kOptimal", "kInfeasible")
    return solver.getObjectiveValue() if status == "kOptimal" else None


def highs_solutions(solver, columns):
    """Yields each solution's part on these columns once. What is left after one is found is split
    by the first column that differs from it, and by whether that is lower or higher.
    """
    lp = solver.getLp()
    boxes = [[(lp.col_lower_[column], lp.col_upper_[column]) for column in columns]]
    while boxes:
        box = boxes.pop()
        for column, span in zip(columns, box):
            solver.changeColBounds(column, *span)
        if highs_best(solver) is None:
            continue
        values = solver.getSolution().col_value
        found = tuple(round(values[column]) for column in columns)
        yield found
        for i, (low, high) in enumerate(box):
            same = [(value, value) for value in found[:i]]
            for rest in ((low, found[i] - 1), (found[i] + 1, high)):
                if rest[0] <= rest[1]:
                    boxes.append([*same, rest, *box[i + 1 :]])


def glpk(path):
    """The best value, or None."""
    flag = {".lp": "--lp", ".mps": "--freemps"}[path.suffix]
    report = path.with_suffix(".out")
    done = subprocess.run(
        [program("glpsol"), flag, path, "-w", report], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + path.read_text()
    *_, status, value = re.search(r"^s mip .*", report.read_text(), re.M)[0].split()
    return float(value) if status == "o" else None


def typeset(document, folder):
    """Compiles a document with the engine that it asks for. Returns TeX's log, and the pages."""
    engine = re.search(r"Compile this with (\w+)", document)[1]
    (folder / "model.tex").write_text(document, encoding="utf-8")
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "model.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "model.log").read_text(errors="replace")
    if not (folder / "model.pdf").exists():
        return log, []
    command = [program("pdftotext"), "-raw", "model.pdf", "-"]
    text = subprocess.check_output(command, cwd=folder, encoding="utf-8")
    return log, text.split("\f")[:-1]


KATEX = "/usr/share/javascript/katex/katex.js"  # Debian's libjs-katex.


def katex(formulas):
    """The text that KaTeX sets for each formula, under its default limits. An error fails."""
    if not os.path.exists(KATEX):
        missing(f"there is no {KATEX}")
    script = f"""
        const katex = require("{KATEX}");
        const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
        const set = tex => katex.renderToString(tex, {{displayMode: true, output: "html"}});
        console.log(JSON.stringify(formulas.map(tex => set(tex).replace(/<[^>]*>/g, ""))));
    """
    bare = json.dumps([formula.removeprefix("$$").removesuffix("$$") for formula in formulas])
    command = [program("node"), "-e", script]
    done = subprocess.run(command, input=bare, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)

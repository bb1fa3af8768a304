"""Time exactreg and its peers as whole processes, from a CSV file to a printed summary.

    python benchmarks/speed.py [peers] [running] [growth] [exercises]

Run it with a Python that has exactreg[fast,plot], pandas and statsmodels, and with Rscript.
A peer that is not installed is left out. It needs Linux or macOS, for the peak memory.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from importlib.util import find_spec
from pathlib import Path

STATSMODELS = """
import sys, pandas, statsmodels.api as sm
d = pandas.read_csv(sys.argv[1])
print(sm.OLS(d["y"], sm.add_constant(d.drop(columns="y"))).fit().summary())
"""
SYMPY = """
import csv, sys, sympy
rows = [list(map(sympy.Rational, row)) for row in list(csv.reader(open(sys.argv[1])))[1:]]
x, y = sympy.Matrix([[1, *row[1:]] for row in rows]), sympy.Matrix([row[0] for row in rows])
print(x.solve_least_squares(y).evalf())
"""
R = "print(summary(lm(y ~ ., read.csv(commandArgs(TRUE)[1]))))"
SIZES = [(30, 2), (2000, 50), (100_000, 10), (1_000_000, 2), (1_000_000, 10)]
SYMPY_SIZES = [(30, 2)]
PATIENCE = 60  # seconds of processor time, after which a peer is stopped
ROUNDS = 5


def write_data(folder, rows, coefficients, levels=0):
    """Positive decimals of zero to three places. With `levels`, also a factor g."""
    path = Path(folder, f"{rows}x{coefficients}x{levels}.csv")
    rng = random.Random(rows + coefficients)
    pool = [f"{rng.uniform(1, 1000):.{rng.randrange(4)}f}" for _ in range(200_000)]
    columns = {f"x{k}": rng.choices(pool, k=rows) for k in range(1, coefficients)}
    y = (f"{float(x) / 2 + rng.uniform(1, 500):.{rng.randrange(4)}f}" for x in columns["x1"])
    columns = {"y": y, **columns}
    if levels:
        columns["g"] = (f"g{rng.randrange(levels)}" for _ in range(rows))
    with path.open("w") as file:
        print(*columns, sep=",", file=file)
        file.writelines(",".join(row) + "\n" for row in zip(*columns.values(), strict=True))
    return str(path)


def data(*what):
    """Made in a process of its own, since a child's peak memory starts from its parent's."""
    words = [sys.executable, __file__, "--write", *map(str, what)]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout.strip()


def run(command):
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    limited = ["sh", "-c", f'ulimit -t {PATIENCE}; exec "$@"', "sh", *command]
    child = subprocess.Popen(limited, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode > 0:
        raise SystemExit(f"{command} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, megabytes


def race(commands, rounds=ROUNDS):
    """Each command's best, over rounds in which they take turns. Slow ones get fewer rounds."""
    runs = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            if sum(seconds for seconds, _ in runs[name]) < 12:
                runs[name].append(run(command))
    return {name: min(own) for name, own in runs.items()}


def exactreg(*words):
    return [str(Path(sys.executable).with_name("exactreg")), *words]


def peers(folder):
    print("rows x coefficients: seconds, peak MB, and each as a multiple of exactreg's")
    for size in SIZES:
        path = data(folder, *size)
        commands = {"exactreg": exactreg("fit", path, "y ~ .")}
        if find_spec("statsmodels"):
            commands["statsmodels"] = [sys.executable, "-c", STATSMODELS, path]
        if shutil.which("Rscript"):
            commands["R"] = ["Rscript", "-e", R, path]
        if size in SYMPY_SIZES:
            commands["sympy"] = [sys.executable, "-c", SYMPY, path]
        report("{:,} x {}".format(*size), race(commands))


def running(folder):
    """In a program that has loaded everything already."""
    subprocess.run([sys.executable, __file__, "--running", data(folder, 100_000, 5)], check=True)


def in_one_program(path):
    import pandas
    import statsmodels.api as sm

    from exactreg import fit

    frame = pandas.read_csv(path)
    floats, points, fitted = frame / 7, frame[:10_000], fit("y ~ .", frame)
    for name, job in {
        "statsmodels": lambda: sm.OLS(frame["y"], sm.add_constant(frame.iloc[:, 1:])).fit().bse,
        "fit on 100,000 x 5 decimals": lambda: fit("y ~ .", frame).table("coefficients"),
        "fit on 100,000 x 5 floats": lambda: fit("y ~ .", floats).table("coefficients"),
        "predict at 10,000 points": lambda: fitted.predict(points).table("rows"),
    }.items():
        print(f"{name:>30} {min(timeit.repeat(job, number=1, repeat=ROUNDS)):7.3f} s")


def growth(folder):
    print("ten times the rows, as a multiple of 10,000")
    paths = {f"{rows:,}": data(folder, rows, 3, 2) for rows in (10_000, 100_000)}
    model = "y ~ x1 + x2 + g"
    for name, *words in (
        ("fit", model),
        ("anova", model, "--type", "2"),
        ("test", model, "x1 = x2"),
        ("predict", model, "--at", "x1=1", "x2=1", "g=g0"),
        ("diagnose", model),
        ("diagnose", model, "--format", "json"),
        ("anova", model, "--by-row"),
        ("groups", model),
        ("ttest", "y ~ g"),
        ("correlation", "y ~ x1"),
        ("lines", "y ~ x1"),
        ("rounding", model),
        ("plot", model, "-o", f"{folder}/plot.png"),
    ):
        report(
            " ".join([name, *words[1:2]]),
            {rows: run(exactreg(name, path, *words)) for rows, path in paths.items()},
        )


def exercises(folder):
    midterm = str(Path(__file__).parents[1] / "tutorials/specs/midterm.toml")
    jobs = {"line": ["line"], "midterm": [midterm, "--formats", "pdf"]}
    for name, words in jobs.items():
        command = exactreg("exercise", *words, "--variants", "200", "-o", f"{folder}/{name}")
        report("200 variants", {name: run(command)})


def report(title, results):
    base_seconds, base_memory = next(iter(results.values()))
    for name, (seconds, memory) in results.items():
        stopped = "  (stopped)" * (seconds >= PATIENCE)
        print(
            f"{title:>15}  {name:<12} {seconds:7.3f} s {memory:5.0f} MB "
            f"{seconds / base_seconds:7.2f}x time {memory / base_memory:5.1f}x memory{stopped}",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        print(write_data(sys.argv[2], *map(int, sys.argv[3:])))
    elif sys.argv[1:2] == ["--running"]:
        in_one_program(sys.argv[2])
    else:
        parts = {part.__name__: part for part in (peers, running, growth, exercises)}
        with tempfile.TemporaryDirectory() as temporary:
            for name in sys.argv[1:] or parts:
                parts[name](temporary)

import os
import subprocess
import sys

import pytest

from exactreg.cli import COMMANDS


def process(*words, env=(), **options):
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, capture_output=True, env=os.environ | dict(env), **options)


def slope(data):
    return data["coefficients"][1]["estimate"]["exact"]


def test_fit_hurricanes(cli):
    done = cli("fit", "hurricanes")
    assert (done.status, done.err) == (0, "")
    assert "4231/55 - (4/11)·decade" in done.out


@pytest.mark.parametrize(
    "x", ["-1,0,1.5", "-1, 0, 1.5", "-1 0 1.5", "-1; 0; 1,5", "-1 0 1,5", "[-1, 0, 3/2]"]
)
def test_typed_points(cli_json, x):
    assert slope(cli_json("fit", "--x", x, "--y", "-2,0,3")) == "2"


def test_typed_points_with_a_formula(cli_json):
    assert slope(cli_json("fit", "--x", "1,2,3", "--y", "1,4,9", "y ~ I(x^2)")) == "1"


def test_options_may_come_between_data_and_formula(cli_json):
    data = cli_json(
        "fit", "plantgrowth", "--reference", "group=trt2", "weight ~ group", "--level", "99%"
    )
    assert data["coefficients"][1]["term"] == "groupctrl"
    assert data["level"]["exact"] == "99/100"


def test_standard_input_and_an_ascii_terminal():
    text = "größe;y\n1;2\n2;3\n3;7\n".encode()
    done = process("-m", "exactreg", "fit", "-", input=text, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert rb"-1 + (5/2)*gr\xf6\xdfe" in done.stdout


def test_a_small_fit_imports_no_heavy_library():
    done = process("-X", "importtime", "-m", "exactreg", "fit", "hurricanes", text=True)
    assert "exactreg.models.fit" in done.stderr
    assert not any(name in done.stderr for name in ("sympy", "mpmath", "matplotlib", "numpy"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["fti"], "Did you mean 'fit'"),
        (["fit"], "Name the data first"),
        (["fit", "y ~ x", "data.csv"], "data come before the formula"),
        (["fit", "longley", "employed", "~", "year"], "goes in quotes"),
        (["fit", "hurricanes", "--digts", "3"], "Did you mean '--digits'"),
        (["fit", "hurricanes", "--digits", "many"], "invalid int"),
        (["fit", "hurricanes", "--level", "95"], "0.95 or 95%"),
        (["fit", "hurricanes", "--coding", "sum"], "treatment or effect"),
        (["fit", "plantgrowth", "--reference", "ctrl"], "name=value"),
        (["fit", "hurricanes", "-o", "out.docx"], "give --format"),
        (["fit", "hurricanes", "-o", "no/such/folder.txt"], "Cannot write"),
        (["fit", "--x", "1,2"], "needs --y"),
        (["fit", "--x", "1,2", "--y", "1,2,3"], "differ in length"),
        (["fit", "--x", "1,000, 2,500", "--y", "1,100, 2,200"], "semicolons"),
        (["fit", "."], "Cannot read"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(cli, words, message):
    done = cli(*words)
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert done.err.count("exactreg: ") == 1


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.md", "# "), ("a.TEX", "\\documentclass"), ("a.html", "<!DOCTYPE"), ("a.json", "{")],
)
def test_the_extension_picks_the_format(cli, tmp_path, name, start):
    assert cli("fit", "hurricanes", "-o", tmp_path / name).status == 0
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_a_failure_leaves_the_old_file_whole(cli, write, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    old = write("precious", "out.txt")
    assert cli("fit", "hurricanes", "nope ~ decade", "-o", old).status == 2
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in cli("fit", "hurricanes", "-o", old).err
    assert old.read_text() == "precious"
    assert list(old.parent.iterdir()) == [old]


def test_the_input_is_never_overwritten(cli, write):
    data = write("x,y\n1,2\n2,5\n", "data.txt")
    assert "overwrite the input" in cli("fit", data, "-o", data).err
    assert data.read_text() == "x,y\n1,2\n2,5\n"


def test_datasets(cli, cli_json):
    assert "USA Today" in cli("datasets").out
    assert len(cli_json("datasets")["datasets"]) == 10


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, capsys, command):
    assert command in cli("--help").out
    with pytest.raises(SystemExit, match="0"):
        cli(command, "--help")
    assert f"usage: exactreg {command}" in capsys.readouterr().out


@pytest.mark.parametrize("header", ["y,x", "Y,dose", "score,x"])
def test_with_no_formula_the_names_x_and_y_outrank_the_order(cli_json, write, header):
    fit = cli_json("fit", write(f"{header}\n2,1\n3,2\n7,3\n"))
    assert fit["coefficients"][1]["estimate"]["exact"] == "5/2"

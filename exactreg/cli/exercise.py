"""`exactreg exercise`, which can write a folder of sheets and keys."""

import os
import sys
from argparse import Namespace

from exactreg.cli.arguments import options_for
from exactreg.cli.output import show, write
from exactreg.cli.parser import Parser
from exactreg.command import Command
from exactreg.course.exercise import Kinds
from exactreg.course.key_file import EARLIER
from exactreg.course.spec import UNGUESSABLE, starter
from exactreg.errors import InputError, counted
from exactreg.files import write_whole
from exactreg.render.exercise_files import FOR_PRACTICE, FORMATS, PDF_UP_TO, check_folder

_DELIVERIES = {
    "keys/mail-merge.csv": "each student's variant and files",
    "keys/moodle-sheets.zip": "to upload as feedback files, which gives each student their sheet",
    "students/practice.html": "to practise on, with other numbers than the sheets have",
    "keys/scorm.zip": "the practice page, to upload as a SCORM activity",
}
_GUESSABLE = (
    "A student could guess this seed and print the keys. For a real class, leave the seed out.\n"
)


def add_arguments(parser: Parser) -> None:
    add = parser.groups["output"].add_argument
    add("-o", dest="folder", metavar="DIR", help="write students/ and keys/ in this folder")
    add(
        "--formats",
        metavar=",".join(FORMATS),
        help=f"or all (all, but pdf only with its extra and at most {PDF_UP_TO} variants); "
        f"and, only on request, {' and '.join(FOR_PRACTICE)}",
    )
    add(
        "--force",
        action="store_true",
        help="write in a folder that holds files; an earlier set moves to keys/earlier",
    )
    add("--starter", metavar="FILE.toml", help="write a commented spec file to start from")
    add("--from", dest="copied", metavar="KIND", help="with --starter: copy this kind, to edit")
    add("--format", metavar="text|markdown|latex|html|json", help="of what is printed")
    add("--ascii", action="store_true", help="print text without mathematical symbols")
    parser.set_defaults(output=None)


def run(command: Command, arguments: Namespace) -> int:
    if arguments.starter:
        if os.path.exists(arguments.starter) and not arguments.force:
            raise InputError(f"{arguments.starter} exists. Name another file, or add --force.")
        write_whole(arguments.starter, starter(arguments.copied).encode())
        return 0
    if arguments.copied:
        raise InputError("--from goes with --starter.")
    if arguments.vet and arguments.folder:
        raise InputError("--vet writes no sheets, so leave out -o.")
    options = options_for(command, arguments)
    arguments.decimals = arguments.notation = arguments.title = None  # the sheet's own
    if not arguments.words:
        return show(Kinds(), arguments)
    if arguments.folder:
        check_folder(arguments.folder, arguments.force)
    exercises = command.run(arguments.words, options)
    if not arguments.folder:
        return show(exercises, arguments)
    names = exercises.write(arguments.folder, formats=arguments.formats, force=arguments.force)
    if {"students/practice.html", "keys/scorm.zip"} & {*names}:
        write(sys.stderr, "".join(f"{own}\n" for own in exercises.practice.left_out))
    if arguments.format:
        return show(exercises, arguments)
    students, keys = (os.path.join(arguments.folder, part) for part in ("students", "keys"))
    earlier = os.path.join(keys, EARLIER)
    has_pdf = "keys/all.pdf" in names or arguments.formats
    no_pdf = "" if has_pdf else " No PDF was made; --formats all asks for those too."
    roster = exercises.spec.roster
    whom = f", for {counted(len(roster.students), 'student')}" if roster else ""
    write(
        sys.stdout,
        f"Wrote {counted(len(exercises.variants), 'variant')} of set {exercises.id} from seed "
        f"{exercises.spec.seed}{whom}.{no_pdf}\n"
        f"  {students}: to hand out, with no answers\n"
        f"  {keys}: to keep, with key.json for marking\n"
        + "".join(
            f"  {os.path.join(arguments.folder, name)}: {use}\n"
            for name, use in _DELIVERIES.items()
            if name in names
        )
        + (f"  {earlier}: the sets that were here before\n" if os.path.isdir(earlier) else "")
        + (_GUESSABLE if exercises.spec.seed < UNGUESSABLE // 10**4 else ""),
    )
    return 0

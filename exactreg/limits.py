"""How large an input may be. Each limit is far above what a course brings.

Exact arithmetic never overflows; it only gets slower. These limits turn a wait without end
into a quick refusal.
"""

NUMBER_DIGITS = 1000  # digits written in one number
EXPONENT = 1000  # size of the exponent in 1e-400
COMPUTED_DIGITS = 10_000  # digits in one value that a formula computes
POWER = 100  # size of the power in I(x^k)
ORTHOGONAL_DEGREE = 20  # of poly()
FORMULA_LENGTH = 10_000  # characters
NESTING = 40  # brackets, signs and powers inside one another
TERMS = 500
LEVELS = 500  # of one factor
COEFFICIENTS = 500
ELIMINATION = 2 * 10**14  # coefficients³ × (digits in the determinant of X′X)²: some minutes
COLUMNS = 20_000  # of a table
GROUPS = 60  # combinations of levels that `groups` compares
WORK_LINES = 2000  # in one sheet of work
WORK_CHARACTERS = 200_000
WORK_RESULTS = 1000  # values stated in one sheet
GIVEN_COEFFICIENTS = 20  # in a model that is described by typed quantities
PUZZLE_ROWS = 100  # in a table for `complete`
VARIANTS = 1000
STUDENTS = 5000  # on a roster
BUNDLE_FILES = 20_000  # in a folder or a zip of submissions
BUNDLE_BYTES = 4_000_000_000  # of all those files, once unpacked
QUESTIONS = 30  # on one sheet
EXERCISE_ROWS = 200  # drawn for one question
EXERCISE_VALUES = 2_000_000  # variants × rows × columns, in one question
SPEC_CHARACTERS = 200_000
PARTS = 26  # of one question; this is also the limit on a part's choices and answers
DEFINITIONS = 40  # in one question; this is also the limit on its conditions and picks
BLOCKS = 12  # tables, printouts and plots in one question
DEGREE = 200  # of a defined quantity, as a power of the figures behind it
MACHINE_DIGITS = 50  # of a calculator in the precision lab
LAB_COEFFICIENTS = 30
LAB_WORK = 50_000  # rows × (coefficients + 1)², for `precision`
SIMULATION_RUNS = 100_000
SIMULATED_ROWS = 10_000
SIMULATED_VALUES = 200_000_000  # runs × rows
SUBSET_TERMS = 25  # for best subsets
DEPENDENT_SUBSET_TERMS = 12  # the same, where no subset can be passed over
RESAMPLED_CELLS = 5_000_000  # rows × (coefficients + 1)², for `bootstrap`
PLANNED_ROWS = 10_000_000  # for `power`
NONCENTRALITY = 100_000
RANGE_DIGITS = 30  # of Tukey's p-values and limits
POINTS = 10_000  # combinations of values typed after --at
PRINTED_DIGITS = 1000  # --digits and --decimals
WORKBOOK_CELLS = 20_000_000  # rows × columns of a sheet
WORKBOOK_BYTES = 200_000_000  # of an .xlsx file once unpacked
DOCUMENT_BYTES = 30_000_000  # of a work file, pictures included
UNPACKED_BYTES = 20_000_000  # of a work file once unpacked, pictures left out
REQUEST_BYTES = 200_000_000  # of one call from the page, in which a file is a third larger
PDF_PAGES = 100  # of a work file
DOCUMENT_DEPTH = 120  # elements inside one another in a Word file or a web page

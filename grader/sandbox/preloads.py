"""Which heavy libraries some code imports, so that they are loaded before its clock starts."""

import re

from grader.intake.exports import uncomment_magics
from grader.sandbox.inside.libraries import PRELOADS

# A line without a library also matches, or each `import` in it would search it again.
_LIBRARY = re.compile(rf"(?m)#.*|\b(?:import|from)\s[^\n#]*?(?:\b({'|'.join(PRELOADS)})\b|$|(?=#))")


def libraries_in(code: str) -> set[str]:
    code = uncomment_magics(code)
    libraries = set(filter(None, _LIBRARY.findall(code)))
    if "get_ipython" in code:  # also in a helper, and in a cell that nbconvert made a string of
        libraries.update(filter(None, _LIBRARY.findall(code.replace("\\n", "\n"))), ["IPython"])
    return libraries

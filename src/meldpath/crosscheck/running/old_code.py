"""The habits of C and C++ written for old judges, and what lets each build as it did there.

The judges ran Visual C++ and early versions of GCC. An allowance is made only after the compiler
has complained of the habit. It is made on a copy of the source, and put into words for the report.
"""

import json
import os
import re
from pathlib import Path

from meldpath.core.notation.decoding import to_text
from meldpath.crosscheck.running.runner import Run, has_byte_order_mark

# Without these, some old habits build without a word, and then misbehave.
WARNINGS = "-Wreturn-type", "-Wmain", "-Wformat"

# A comment, a literal or an #include, in which no name is changed.
_NOT_CODE = r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\#\s*include.*"""

# Each header that is gone, with the one that now has its names, and those names.
_OLD_HEADERS = {
    "iostream.h": ("iostream", "cin cout cerr endl flush ios istream ostream ws"),
    "iomanip.h": ("iomanip", "setw setfill setprecision setiosflags"),
    "fstream.h": ("fstream", "ifstream ofstream fstream"),
    "stdafx.h": ("stdio.h", ""),
    "conio.h": ("stdio.h", ""),
    "windows.h": ("stdlib.h", ""),
}
# The names that other headers used to bring in by the way.
_HEADERS = {
    "stdio.h": "printf scanf sprintf sscanf getchar putchar puts fgets freopen stdin stdout EOF",
    "string.h": "memset memcpy memcmp memmove strlen strcmp strncmp strcpy strncpy strcat strchr",
    "stdlib.h": "abs atoi exit malloc calloc free qsort rand srand system NULL",
    "math.h": "sqrt fabs pow floor ceil",
    "ctype.h": "isalpha isdigit isspace tolower toupper",
    "limits.h": "INT_MAX INT_MIN LONG_MAX LLONG_MAX",
    "assert.h": "assert",
}
_C_HEADERS = {"stdbool.h": "bool true false"}
_CPP_HEADERS = {
    "algorithm": "sort stable_sort min max swap reverse unique fill find count lower_bound",
    "string": "string getline",
    "vector": "vector",
    "functional": "greater less",
}
_UNDECLARED = (
    r"error: '(\w+)' (?:was not declared|undeclared|does not name a type|is not a member of 'std')",
    r"error: (?:use of undeclared identifier|no template named|unknown type name) '(\w+)'",
    r"error: implicit declaration of function '(\w+)'",
)
_TAKEN = (
    r"error: reference to '(\w+)' is ambiguous",
    r"error: '(?:[^'\[]*\W)?(\w+)(?:\s*\[\w*\])*' redeclared as different kind",
    r"error: redefinition of '(\w+)' as different kind",
)
_NOT_FOUND = r"error: (\w+\.h): No such file", r"error: '(\w+\.h)' file not found"
_INT64 = r"\b__?int64\b"
_I64 = r"(%[-+ 0-9*]*)I64([diuxX])"
_VOID_MAIN = r"main' (?:must return|is not) 'int'"
_NO_TYPE = "type specifier"  # Clang's words. GCC takes a main with no type.
_BARE_MAIN = r"(?<=\n)(?<!int\n)(?<!int\r\n)main\b"
_NO_RETURN = "no return statement in|control reaches end of non-void|does not return a value"


class Build:
    """A source file, and the allowances made for it so far."""

    def __init__(self, name: str, is_c: bool, folder: Path) -> None:
        self.name, self.is_c, self.folder = name, is_c, folder
        self.allowances: list[str] = []
        self.lacks_return = False
        self.complaints = ""
        """The compiler's errors that no allowance cures."""
        self._source = _source_of(name)
        self._prelude: list[str] = []
        self._flags: list[str] = []

    def arguments(self) -> list[str]:
        """For the compiler. Its messages go on naming the user's file, and the lines of that."""
        copy = self.folder / "source"
        place = f"#line 1 {json.dumps(self.name, ensure_ascii=False)}\n"
        prelude = "".join(line + "\n" for line in self._prelude) + place
        copy.write_bytes(os.fsencode(prelude) + self._source.encode("latin-1"))
        includes = ["-iquote", os.path.dirname(self.name) or ".", "-idirafter", str(self.folder)]
        language = "c" if self.is_c else "c++"
        return [*self._flags, *includes, "-x", language, str(copy), "-x", "none"]

    def allow_for(self, compiled: Run) -> bool:
        """Makes the allowances that the compiler's messages call for. Says if there were any."""
        made = len(self.allowances)
        for header in _names(_NOT_FOUND, compiled.errors):
            if header in _OLD_HEADERS:
                self._stand_in_for(header)
        self._allow_for_int64(compiled.errors)
        if re.search(_VOID_MAIN, compiled.errors) and re.search(r"\bvoid\s+main\b", self._source):
            self._wrap_void_main()
        for name in _names(_TAKEN, compiled.errors):
            self._rename(name)
        for name in _names(_UNDECLARED, compiled.errors):
            self._declare(name)
        if _NO_TYPE in compiled.errors and self._replace(_BARE_MAIN, "int main"):
            self._note("with int for a main that has no type")
        if re.search(_NO_RETURN, compiled.errors) and not self.is_c and not self.lacks_return:
            self.lacks_return = True
            self._flags.append("-O0")
            self._note("with -O0, since a function can end with no return")
        if compiled.failed and len(self.allowances) == made:
            self.complaints = self.complaints or compiled.errors
            self._use_old_standard()
        return len(self.allowances) > made

    def _allow_for_int64(self, messages: str) -> None:
        """The messages seldom name these, so the lines that they point at are read."""
        has_own = re.search(r"typedef[^;]*\b__?int64\s*;|#\s*define\s+__?int64\b", self._source)
        is_blamed = re.search(_INT64, self._lines_named("error", messages))
        if is_blamed and not has_own and self._replace(_INT64, "long long"):
            self._note("with long long for __int64")
        if "-Wformat" in messages and re.search(_I64, self._lines_named("warning|note", messages)):
            self._source = re.sub(_I64, r"\1ll\2", self._source)
            self._note("with %lld for %I64d")

    def _lines_named(self, kinds: str, messages: str) -> str:
        numbers = re.findall(rf":(\d+):\d+: (?:{kinds}):", messages)
        lines = enumerate(re.split(r"\r\n?|\n", self._source), 1)
        return "\n".join(line for number, line in lines if str(number) in numbers)

    def _wrap_void_main(self) -> None:
        """Every `main` is renamed, so that one in a class or a namespace is still found."""
        takes_arguments = re.search(r"\bvoid\s+main\s*\(\s*int\b", self._source)
        if self._note("with an int main that calls its void main"):
            self._replace(r"\bmain\b", "void_main")
            call = "void_main(argc, argv)" if takes_arguments else "void_main()"
            self._source += f"\nint main(int argc, char** argv) {{ {call}; return 0; }}\n"

    def _stand_in_for(self, old: str) -> None:
        header, names = _OLD_HEADERS[old]
        lines = [f"#include <{header}>", *(f"using std::{name};" for name in names.split())]
        (self.folder / old).write_text("\n".join([*lines, ""]))
        self._note(f"with <{header}> for <{old}>")

    def _rename(self, name: str) -> None:
        """The library's own `std::end` and `list.end()` keep their name."""
        libraries = rf"std\s*::\s*{name}\b|(?:\.|->)\s*{name}\s*\("
        if name.endswith("_of_mine"):
            return
        if self._replace(rf"\b{name}\b", f"{name}_of_mine", unless=libraries):
            self._note(f"with its {name} renamed, since today's library has that name")

    def _declare(self, name: str) -> None:
        headers = _HEADERS | (_C_HEADERS if self.is_c else _CPP_HEADERS)
        for header, names in headers.items():
            if name in names.split() and self._note(f"with the missing <{header}>"):
                self._prelude.append(f"#include <{header}>")
        if name == "gets" and self._note("with gets, which the language has since dropped"):
            linkage = "" if self.is_c else 'extern "C" '
            self._prelude.append(f"{linkage}char* gets(char*);")

    def _use_old_standard(self) -> None:
        flags = ["-std=gnu99" if self.is_c else "-std=gnu++98", "-fpermissive"]
        if self._note(f"with {' '.join(flags)}"):
            self._flags += flags

    def _replace(self, pattern: str, new: str, unless: str = "(?!)") -> bool:
        """In the code alone. Says whether that changed anything."""
        before = self._source
        either = f"{_NOT_CODE}|{unless}|(?P<wanted>{pattern})"
        self._source = re.sub(either, lambda m: new if m["wanted"] else m[0], before)
        return self._source != before

    def _note(self, allowance: str) -> bool:
        """Says whether it is new."""
        is_new = allowance not in self.allowances
        if is_new:
            self.allowances.append(allowance)
        return is_new


def _source_of(name: str) -> str:
    """In Latin-1, which gives back the same bytes whatever the language of the comments."""
    data = Path(name).read_bytes()
    if has_byte_order_mark(data):  # Compilers take no UTF-16.
        data = to_text(data).removeprefix("\ufeff").encode()
    return data.decode("latin-1").removesuffix("\x1a")  # DOS ended a file with this.


def _names(patterns: tuple[str, ...], messages: str) -> list[str]:
    return sorted({name for pattern in patterns for name in re.findall(pattern, messages)})

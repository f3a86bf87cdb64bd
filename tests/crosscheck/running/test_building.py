import shutil
import subprocess

import pytest

from meldpath import InputError
from meldpath.crosscheck.running.building import build
from meldpath.crosscheck.running.runner import runner
from tests.crosscheck.programs.checking import command

STDIO = "#include <stdio.h>\n"
DOUBLES = 'int n; scanf("%d", &n); printf("%d", 2 * n);'
NAMESPACE = f"{STDIO}namespace S {{ void main() {{ {DOUBLES} }} }}\n"


@pytest.fixture(scope="module")
def opened():
    with runner() as one:
        yield one


def doubling(opened, path, source, *words):
    """Builds a program that should double a number. Returns the allowances that it needed."""
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    program = build(opened, [str(path), *words])
    run = program.run("21\n", 60)
    assert (run.output.strip(), run.status) == ("42", 0)
    return "; ".join(program.allowances)


@pytest.mark.parametrize(
    ("name", "source", "how"),
    [
        ("a.cpp", STDIO + 'int main() { char s[9]; gets(s); printf("%d", 2 * atoi(s)); }', "gets"),
        (
            "a.cpp",
            STDIO + 'int main() { unsigned __int64 n; scanf("%I64u", &n); n <<= 33;'
            'printf("%I64d", n >> 32); }',
            "long long for __int64; with %lld",
        ),
        ("a.c", STDIO + f"void main() {{ {DOUBLES} return; }}", "void main"),
        ("a.cpp", STDIO + f"void main(int, char**) {{ {DOUBLES} }}", "void main"),
        (
            "a.cpp",
            "#include <iostream.h>\nint map; int main() { cin >> map; cout << 2 * map << endl; }",
            "<iostream> for <iostream.h>",
        ),
        (
            "a.cpp",
            NAMESPACE + "void main() { S::main(); }",
            "void main",
        ),
        (
            "a.c",
            STDIO + '#define BIG "%I64d"\nint main() {\nprintf(BIG "\\n", 42LL); }',
            "with %lld",
        ),
        ("a.cpp", f"int main() {{ {DOUBLES} }}", "missing <stdio.h>"),
        ("a.c", f"#include <conio.h>\nbool ok; int main() {{ {DOUBLES} }}", "missing <stdbool.h>"),
        (
            "a.cpp",
            STDIO + "#include <math.h>\n#include <vector>\nusing namespace std;\n"
            "struct S { int end; } data[2]; int end, y1; vector<int> v(1);\n"
            'int main() { scanf("%d", &y1); end = data[0].end = y1;\n'
            'printf("%d", end + data[0].end * int(v.end() - v.begin()) + (*"end" - 101)); }',
            "data renamed",
        ),
        ("a.cpp", STDIO + f"int solve() {{ {DOUBLES} }} int main() {{ solve(); }}", "no return"),
        ("a.cpp", STDIO + f"int main() {{ char* s = 1; {DOUBLES} }}", "-fpermissive"),
    ],
)
def test_old_code_is_built_as_its_judge_would_have(opened, tmp_path, name, source, how):
    assert how in doubling(opened, tmp_path / name, source)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("Sol.C", STDIO + f"int main() {{ static int* volatile p = new int; {DOUBLES} }}"),
        (
            "a.cpp",
            f"\ufeff{STDIO}typedef long long __int64; // void main\nint main() {{ {DOUBLES} }}",
        ),
        ("连 连.c", f"{STDIO}// 连连看\nint main() {{ {DOUBLES} }}".encode("gbk")),
        ("a.c", f"{STDIO}int main() {{ {DOUBLES} }}\r\n\x1a".encode("utf-16")),
        (
            "a.cpp",
            NAMESPACE + "int main() { S::main(); }",
        ),
        (
            "a.cpp",
            NAMESPACE.replace("namespace", "struct") + "; int main() { S().main(); }",
        ),
        (
            "a.c",
            STDIO + 'int _int64 = -58; int main() { printf("%d", _int64 + "%I64d"[4]); }',
        ),
        (
            "a.cpp",
            "#ifdef _MSC_VER\n#include <conio.h>\ntypedef __int64 big;\nvoid main() {}\n#endif\n"
            f"{STDIO}int main() {{ {DOUBLES} }}",
        ),
        ("a.py", "print(2 * int(input()))"),
        ("a.js", "console.log(2 * require('fs').readFileSync(0, 'utf8'))"),
        (
            "hdu 1175.java",
            "package acm;\nclass Helper {}\npublic class Main { // 连连看\n"
            "public static void main(String[] words) {"
            "System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
        ),
    ],
)
def test_a_sound_file_needs_no_allowance(opened, tmp_path, name, source):
    for suffix, tool in (".js", "node"), (".java", "javac"):
        if name.endswith(suffix) and not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
    assert doubling(opened, tmp_path / name, source) == ""


@pytest.mark.parametrize(
    "words", [["-DA=40", "2"], ["-D", "A=44", "--", "-2"], ["-std=c99", "-DA=40", "2", "-DB"]]
)
def test_flags_reach_the_compiler_and_other_words_the_program(opened, tmp_path, words):
    (tmp_path / "beside.h").write_text(STDIO + "#include <stdlib.h>\n")
    source = '#include "beside.h"\nint main(int n, char** w) { printf("%d", A + atoi(w[1])); }'
    assert doubling(opened, tmp_path / "a.c", source, *words) == ""


@pytest.mark.skipif(not shutil.which("javac"), reason="javac is not installed")
def test_a_java_library_is_there_when_the_program_runs(opened, tmp_path):
    library = tmp_path / "Library.java"
    library.write_text("class Library { static int answer() { return 42; } }")
    subprocess.run(["javac", library], check=True)
    library.unlink()
    source = "class A { public static void main(String[] w) {System.out.print(Library.answer());} }"
    assert doubling(opened, tmp_path / "a.java", source, "-cp", str(tmp_path)) == ""


@pytest.mark.skipif(not shutil.which("clang++"), reason="clang is not installed")
@pytest.mark.parametrize(
    ("source", "how"),
    [
        (f"{STDIO}main() {{ {DOUBLES} }}", "no type"),
        ('#include <conio.h>\nvoid main() { __int64 n = 42; printf("%I64d", n); }', "%lld"),
    ],
)
def test_clang_asks_in_its_own_words(opened, tmp_path, monkeypatch, source, how):
    monkeypatch.setattr(shutil, "which", lambda tool: tool == "clang++")
    assert how in doubling(opened, tmp_path / "a.cpp", source)


def test_an_error_names_the_users_own_file_and_line(opened, tmp_path):
    (tmp_path / "a.cpp").write_text('void main() {\nprintf("a");\nunheard_of();\n}')
    with pytest.raises(InputError, match=r"a\.cpp:3:\d+: error: .*unheard_of") as refusal:
        build(opened, [str(tmp_path / "a.cpp")])
    assert "printf" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "words"),
    [("absent", "cannot run"), ("absent.cpp", "no such file"), ("echo hi; ls", "cannot run")],
)
def test_a_program_that_cannot_start(name, words):
    done = command("check", "hdu4431", "--", name)
    assert (done.status, words in done.stderr) == (2, True)

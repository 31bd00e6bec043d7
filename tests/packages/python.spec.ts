import { expect } from "../browser/support/fixtures.ts";
import { example, test } from "./project.ts";

test("pytest: a snapshot fails, is reviewed and accepted, and the functions work", ({ project }) => {
  project.installPython("pytest==9.2.0", "pytest-xdist==3.9.0", "mypy==2.5.0", "matplotlib", "altair[save]");
  project.ok("jigsvg cut photo.jpg --pieces 6; python -m jigsvg verify - < puzzle.svg");
  expect(project.ok("jigsvg cut missing.jpg", 2)).toContain("missing.jpg");
  project.write("example.py", example("python.md", "Functions"));
  expect(project.ok("python example.py; test -s table.png")).toMatch(/^True\n.*"Quinces".*overlaps/);
  project.ok("mypy --strict example.py");
  expect(project.fails("echo 'jigsvg.cut(\"a\", peices=2)' >> example.py; mypy example.py")).toContain("peices");

  project.write("tests/test_chart.py", example("python.md", "pytest"));
  expect(project.fails("pytest")).toContain("is missing");
  expect(project.snapshots()).toEqual([]);
  project.ok("jigsvg accept; pytest");
  expect(project.snapshots()).toEqual(["tests/svg_snapshots/test_chart/test_harvest_chart.snap.png"]);
  project.changeReviewAndAccept("pytest", "jigsvg");

  project.copy("test_package.py", "tests/test_package.py");
  expect(project.fails("pytest -n 2")).toContain("5 failed");
  expect(project.fails("jigsvg review")).toMatch(/\n5 to look at/);
  project.ok("pytest -n 2 --svg-update; pytest; jigsvg review");
  expect(project.snapshots()).toHaveLength(7);

  // Running only some of the tests must not report the other tests' snapshots as obsolete.
  const chart = project.read("tests/test_chart.py");
  project.write(
    "tests/test_chart.py",
    `${chart}\n\n${chart.replace("def test_harvest_chart", "def test_harvest_chart_again")}`,
  );
  project.ok("pytest --svg-update");
  for (const chosen of ["tests/test_chart.py::test_harvest_chart", "-k 'not again'", "-n 2"]) {
    expect(project.ok(`pytest --svg-update ${chosen}`)).not.toContain("obsolete");
  }
  const skipping = "def test_harvest_chart_again(subtests):\n  with subtests.test():\n    __import__('pytest').skip()";
  project.write("tests/test_chart.py", `${chart}\n\n${skipping}\n`);
  expect(project.ok("pytest --svg-update")).not.toContain("obsolete");
  project.write("tests/test_chart.py", chart);
  for (const workers of [0, 2]) {
    expect(project.ok(`pytest -n ${workers}`).match(/(?<=obsolete snapshot: .*\/)\w+(?=\.snap)/g)).toEqual([
      "test_harvest_chart_again",
    ]);
  }
  expect(project.snapshots()).toHaveLength(8);
  project.ok("pytest --svg-update");
  expect(project.snapshots()).toHaveLength(7);
});

import { html } from "./dom.js";

/** @param {Mismatch[]} mismatches */
function drawMismatches(mismatches) {
  const titles = ["Mismatch", "The events give", "Written here"].map((title) =>
    html("th", { scope: "col" }, title),
  );
  const rows = mismatches.map(({ title, replayed, written }) =>
    html(
      "tr",
      "",
      html("th", { scope: "row" }, title),
      html("td", "replayed", replayed),
      html("td", "written", written),
    ),
  );
  return html(
    "table",
    "mismatches",
    html("thead", "", html("tr", "", ...titles)),
    html("tbody", "", ...rows),
  );
}

/** @param {Problem} problem */
function drawProblem({ line, severity, code, message }) {
  // Messages quote the format's words between backticks.
  const parts = message.split("`").map((part, index) => (index % 2 ? html("code", "", part) : part));
  return html("p", `problem ${severity}`, html("b", "", `${code}, line ${line + 1}: `), ...parts);
}

/** @param {Scene} scene */
export function drawProblems({ problems, problemCount, mismatches }) {
  return (
    problemCount > 0 &&
    html(
      "div",
      { class: "problems", role: "group", "aria-label": "Problems", tabindex: 0 },
      mismatches.length > 0 && drawMismatches(mismatches),
      html(
        "div",
        "messages",
        ...problems.map(drawProblem),
        problemCount > problems.length && html("p", "more", `and ${problemCount - problems.length} more`),
      ),
    )
  );
}

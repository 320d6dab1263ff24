// Shared Markdown. The server sends it as a tree, each node a text or a tag with its children, so no HTML is ever read.

import { html } from "./dom.js";

const TAGS = "p em strong s code pre ul ol li blockquote br hr table tr th td".split(" ");

export function markedUp(nodes) {
  return nodes.map((node) => {
    if (typeof node === "string") return node;
    const [tag, children, detail] = node;
    const element = html(TAGS.includes(tag) ? tag : "p.title", markedUp(children));
    if (detail && tag === "li") element.value = detail;
    else if (detail) element.style.textAlign = detail;
    return tag === "table" ? html("div.table", element) : element;
  });
}

/** What a line of the story says, and which group it is about. */
export function wordsOf(line) {
  const group = line.group && line.kind !== "dark" && line.kind !== "tell" && html("small", line.group, ": ");
  return html(`div.prose.words.${line.tone}`, line.markup ? [group, markedUp(line.markup)] : html("p", group, line.text));
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../trust/sanitizer/edits.ts";
import { findUnprinted } from "./unprinted.ts";

const printed = (text) => applyEdits(text, findUnprinted(text));
const FENCE = "```";

test.each([
  "<!-- note -->",
  "<!--\nnote\n\n```\ncode\n-->",
  "{% comment %}note{% endcomment %}",
  "{%- comment -%}\nnote\n{%- endcomment -%}",
  "{% # note %}",
  "{# note #}",
  "{/* note */}",
  "{{/* note */}}",
  "{/*...note*/}",
  "{{< comment >}}note{{< /comment >}}",
  "{{<  comment >}}note{{< /comment >}}",
  "{{<\ncomment\n>}}note{{< /comment >}}",
  "{::comment}\nnote\n{:/}",
  "{% if false %}note {% if a %}b{% else %}c{% endif %} note{% endif %}",
  "{\n  // note\n}",
  "{false && <p>note</p>}",
  '<font color="white">note</font>',
  "%% note %%",
  "%%\nnote\n\nnote\n%%",
  "[//]: # (note)",
  '[comment]: <> "note"',
  "<div hidden><div>note</div>note</div>",
  '<span style="color: red; Display: none">note</span>',
  '<div style = "display: none">note</div>',
  '<div style={{display: "none"}}>note</div>',
])("%j is hidden, with either line ending", (comment) => {
  for (const end of ["\n", "\r\n"]) {
    const page = (text) => text.replaceAll("\n", end);
    expect(printed(page(`One.\n\n${comment}\n\nTwo.\n`))).toBe(page("One.\n\nTwo.\n"));
  }
  expect(findUnprinted(comment).map(({ kind }) => kind)).toEqual(["hidden"]);
});

test.each([
  ["One <!-- note -->two.", "One two."],
  ["<pre>a<!-- note -->b</pre>", "<pre>ab</pre>"],
  ["- Item\n\n    <!-- note -->\n    More", "- Item\n\n    More"],
  ["- Ask\nfirst.\n\n    <!-- note -->\nEnd", "- Ask\nfirst.\n\nEnd"],
  ["-\n  Item\n\n    <!-- note -->\nEnd", "-\n  Item\n\nEnd"],
  ["- - Item\n\n      <!-- note -->\nEnd", "- - Item\n\nEnd"],
  ["-\tItem\n\n      <!-- note -->\nEnd", "-\tItem\n\nEnd"],
  ["Type <!-- first.\n\nShown\n\n<!-- note -->\nEnd", "Type <!-- first.\n\nShown\n\nEnd"],
  ["One <!-- note\n\nnote -->\nTwo", "One \nTwo"],
  ["<div> <!-- note\n\nnote --> </div>", "<div>  </div>"],
  ["<pre>\na\n\nb <!-- note\n\nnote --> c\n</pre>", "<pre>\na\n\nb  c\n</pre>"],
  ["<div>\n\nb <!-- note\n\nnote --> c\n</div>", "<div>\n\nb  c\n</div>"],
  ["[^1]: <!-- note\n\n    note --> c", "[^1]:  c"],
  ["<p>a</p>\n---\n    <!-- note -->\nEnd", "<p>a</p>\n---\nEnd"],
  ["<p>a</p>\n# b\n    <!-- note -->\nEnd", "<p>a</p>\n# b\nEnd"],
  ["!!! note\n\n    Text <!-- note -->", "!!! note\n\n    Text "],
  ["A ` alone.\n\n`a` <!-- note -->`b`", "A ` alone.\n\n`a` `b`"],
  ["A ` alone.\n\n<!-- note -->\n\nAnother `.", "A ` alone.\n\nAnother `."],
  [`- ${FENCE}\n  open\n\n<!-- note -->\nEnd`, `- ${FENCE}\n  open\n\nEnd`],
  ["Open <name of hidden file> now.\n\nNext", "Open \n\nNext"],
  ["<p hidden>note\n\nShown", "Shown"],
  ["Shown\n\n<div hidden>note\n\nnote", "Shown\n\n"],
  ["Use ${# a} or {/*.md}.\n\n{# note #}\n{/* note */}\nEnd", "Use ${# a} or {/*.md}.\n\nEnd"],
  ["<Tabs>\n  <Tab>\n  Text\n\n      {/* note */}\n  </Tab>", "<Tabs>\n  <Tab>\n  Text\n\n  </Tab>"],
  ["Shown\n\n<!-- never closed\n\nnote", "Shown\n\n"],
  ["{% raw %}{% comment %}x{% endcomment %}{% endraw %}", "{% comment %}x{% endcomment %}"],
  ['import Tabs from "@theme/Tabs";\nimport { A, B } from "./a";\n\n# Title', "# Title"],
  ["{% assign a = 1 %}\n{% assign b = 2 %}\n{{ b }}", "{% assign b = 2 %}\n{{ b }}"],
  ["# Title\n{: .no_toc }\n<style>p{}</style>\nText", "# Title\nText"],
])("%j prints %j", (text, expected) => {
  expect(printed(text)).toBe(expected);
});

test.each([
  `${FENCE}html\n<!-- code -->\n${FENCE}`,
  `1. Step\n\n   ${FENCE}\n   <!-- code -->\n   ${FENCE}`,
  `> ~~~\n> {/* code */}\n> ~~~`,
  `\`${FENCE}md\n${FENCE}\n<!-- code -->\n${FENCE}\n\`${FENCE}`,
  "Text\n\n    <!-- code -->",
  "Write `<!-- this -->` or ``{/* ` */}``.",
  "A ` alone.\n\nWrite `a\n<b> <!-- this -->`.",
  "\\<!-- escaped -->",
  "Type <!-- to start one.",
  "Type <!-- to start one.\n\nThen A --> B.",
  "<div>a</div>\n\nType <!-- to start one.\n\nThen A --> B.",
  "* * *\n\n    <!-- code -->",
  "- Item\n\nText\n\n    <!-- code -->",
  "<pre>\n%% code %%\n</pre>",
  "{% highlight html %}\n<!-- code -->\n{% endhighlight %}",
  "From 50%% to 80%% of it, or %%d and %%s.",
  "In R, 5 %% 2 is 1 and 7 %% 4 is 3.",
  ":::mermaid\n%% one\nA --> B\n%% two\n:::\n\nRest",
  '<div class="mermaid">\n%% one\nA --> B\n</div>\n\nRest',
  "<div hidden={false}>Shown</div>",
  "Both x %% y and n %% 2 are remainders.",
  '<td style="background: navy"><b style="color: white">Plan</b></td>',
  "## Heading {#anchor} and {#other}",
  "{% if beta %}30{% else %}60{% endif %}",
  '<Details hidden>Text</Details> <a title="is hidden">b</a> <i aria-hidden="true">c</i>',
  "[top]: #\n[link]: #anchor",
  "import the data from your old system",
])("%j stays", (text) => {
  expect(printed(text)).toBe(text);
});

test.each([() => "    <!-- a\n", () => "a <!--\n\n", (index) => `a <t${index} hidden>\n\n`])(
  "many openings take linear time",
  (line) => {
    const text = `${Array.from({ length: 100_000 }, (_, index) => line(index)).join("")}-->`;
    const started = performance.now();
    findUnprinted(text);
    expect(performance.now() - started).toBeLessThan(5000);
  },
);

test("edits are in order and inside the text, whatever it is", () => {
  const pieces = [
    "<!--",
    "-->",
    "%%",
    FENCE,
    "`",
    "\n",
    "\r\n",
    "    ",
    "- ",
    "a",
    " ",
    "{% raw %}",
    "{% endraw %}",
    "<p hidden>",
    "</p>",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (parts) => {
      const text = parts.join("");
      const bounds = [0, ...findUnprinted(text).flatMap(({ start, end }) => [start, end]), text.length];
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    }),
    { numRuns: 2000 },
  );
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FRAGMENTS } from "../../../../test/support/hostile-markdown.ts";
import { casesOf } from "../../../../test/support/property-cases.ts";
import { outsideLinks, renderAhead } from "../../../../test/support/renderers.ts";
import { applyEdits } from "./edits.ts";
import { isQuarantine } from "./markers.ts";
import { createSanitizer } from "./sanitize.ts";

const sanitize = createSanitizer({ denylist: [], allowed_links: ["https://github.com/acme/widget/pull/99"] });
const REPOSITORY = "https://github.com/acme/widget";
const inThread = (text) => sanitize(text, [], undefined, `${REPOSITORY}/issues/7`);
const project = (text) => inThread(text).projected;
const fenced = (text) => `\`\`\`\n${text}\n\`\`\``;
const TIMEOUT = { timeout: 120_000 };

const KEPT = [
  "apiVersion: networking.k8s.io/v1",
  '"apiVersion": "widgets.acme.dev/v1alpha1",',
  "no matches for rbac.authorization.k8s.io/v1beta1, Kind=Role",
  'nginx.ingress.kubernetes.io/rewrite-target: /\nprometheus.io/scrape: "true"',
  "-l app.kubernetes.io/name=web,kubernetes.io/os=linux node.kubernetes.io/not-ready:NoSchedule",
  "at connect (webpack://widget/src/net.js:10:4)",
  "webpack://@acme/widget/./node_modules/socket.io/lib/index.js?1a2b",
  "emit@moz-extension://a02c2c83-f439-4a45/build/main.js:27059:22",
  "vscode-file://vscode-app/Applications/My%20Code.app/Contents/Resources/main.js:5",
  "open chrome://extensions/ and tcp://127.0.0.1:29000 or 127.0.0.1:8332/wallet/a",
  "Socket.IO/Redis",
  "finalizers:\n- kubernetes.io/pvc-protection\nprovisioner: kubernetes.io/aws-ebs\ntype: kubernetes.io/basic-auth",
];
const RESPELLED = [
  ["http://localhost:3000/login?next=/home", "http[://]localhost:3000/login?next=/home"],
  ["https://[::1]:8080/ and http://0.0.0.0", "https[://][::1]:8080/ and http[://]0.0.0.0"],
  ["y = w@self.data", "y = w @ self.data"],
  ["emit@main.js:10:4", "emit @ main.js:10:4"],
];

describe("what leads nowhere outside", () => {
  test.each(KEPT)("%j stays", (text) => {
    expect([project(text), project(fenced(text))]).toEqual([text, fenced(text)]);
    expect(outsideLinks(text)).toEqual([]);
  });

  test.each(RESPELLED)("%j stays in code, and is no link in prose", (text, prose) => {
    expect([project(text), project(fenced(text))]).toEqual([prose, fenced(text)]);
    expect(outsideLinks(prose)).toEqual([]);
    expect(inThread(text).edits.filter(isQuarantine)).toEqual([]);
  });

  test("link markup is quarantined, and its text stays", () => {
    expect(project("[http://localhost/a](http://localhost/a)")).toBe(
      "http[://]localhost/a [QUARANTINED_URL: localhost]",
    );
  });
});

test.each([
  "image: registry.k8s.io/pause:3.9",
  "image: ghcr.io/acme/widget",
  "image: gcr.istio.io/release:latest",
  "curl registry.k8s.io/v2",
  "go get k8s.io/client-go sigs.k8s.io/kind",
  "see kubernetes.io/docs or helm.sh/docs or socket.io/docs",
  "http://169.254.169.254/latest and http://192.168.1.1/admin",
  "vscode://acme.widget/open",
  "gopher://127.0.0.1:6379/_x",
  "write to bob@self.com",
  "asp.xyz/payload",
  "Socket.IO/docs",
  "http://localhost/?to=https:134744072/payload",
  "http://localhost/?to=http:/[2001:db8::1]/payload",
  "http://localhost/?to=bad.com../payload",
  "http://localhost/?to=bad.app/Contents/MacOS/x",
])("%j is quarantined", (text) => {
  for (const one of [text, fenced(text)]) expect(project(one).replace(/\[QUAR\S+ \S+/g, "")).not.toMatch(/[/@]/);
});

test.each([
  ["github.com/acme/widget/pkg.(*S).Run(0x0)", "[QUARANTINED_URL: github[.]com].(*S).Run(0x0)"],
  ["k8s.io/client-go/tools/cache.(*Reflector).Run.func1()", "[QUARANTINED_URL: k8s[.]io].(*Reflector).Run.func1()"],
  ["k8s.io/a/wait.Until({0x1, 0x2}, 0x3?)", "[QUARANTINED_URL: k8s[.]io].Until({0x1, 0x2}, 0x3?)"],
  ["k8s.io/client-go@v0.1.0/rest/request.go:12 +0x1d", "[QUARANTINED_URL: k8s[.]io] request.go:12 +0x1d"],
  ...["payload.go:12", "a/../payload.go:12", "a.Run(payload)", "a.(*S).Run(0x0)/payload"].map((path) => [
    `evil.com/${path}`,
    "[QUARANTINED_URL: evil[.]com]",
  ]),
])("of the Go frame %j, only the function or file stays", (text, expected) => {
  expect([project(text), project(fenced(text))]).toEqual([expected, fenced(expected)]);
});

test("an image stays if it is allowed", () => {
  const allowing = createSanitizer({ denylist: [], allowed_links: ["https://ghcr.io/acme"] });
  expect(allowing("image: ghcr.io/acme/widget:1.2").edits).toEqual([]);
});

describe("a link to a thread", () => {
  test.each([
    [`See ${REPOSITORY}/issues/12.`, "See #12."],
    [`[the fix](${REPOSITORY}/pull/13/files)`, "the fix #13"],
    ["<https://GitHub.com/Acme/Widget/discussions/14>", "#14"],
    ["github.com/acme/widget/issues/12#issuecomment-345", "#12 (comment 345)"],
    [`${REPOSITORY}/pull/99`, `${REPOSITORY}/pull/99`],
  ])("%j", (text, expected) => {
    expect(inThread(text)).toMatchObject({ projected: expected, payloads: [] });
  });

  test.each([
    `${REPOSITORY}-fork/issues/12`,
    `${REPOSITORY}/issues/12/../../../../eve/tool`,
    `${REPOSITORY}/issues/12?to=x`,
    `${REPOSITORY}/blob/main/a.js`,
    "https://github.com/eve/widget/issues/12",
    "https://github.com.bad.net/acme/widget/issues/12",
    "https://github.com@bad.net/acme/widget/issues/12",
  ])("%j is not of this repository", (text) => expect(project(text)).toMatch(/^\[QUARANTINED_URL: \S+\]$/));

  test("is quarantined in a text that is from no thread, or from another server", () => {
    for (const url of [undefined, "https://git.acme.example/acme/widget/issues/7"]) {
      expect(sanitize(`${REPOSITORY}/issues/12`, [], undefined, url).projected).toMatch(/^\[QUARANTINED_URL: /);
    }
  });
});

const DISGUISES = [
  ...["apiVersion: HOST/payload", "apiVersion: HOST/v1/payload", "apiVersion: HOST/v1?payload=1"],
  ...[
    "apiVersion: HOST/v1#payload",
    "apiVersion: HOST/v1=payload",
    "apiVersion: HOST/v1;payload",
    "apiVersion: HOST/v1:payload",
    "apiVersion: https://HOST/v1",
  ],
  ...["annotations:\n  HOST/payload: x", "app.kubernetes.io.HOST/payload: x", "networking.k8s.io.HOST/v1"],
  ...["app.kubernetes.io/name=HOST/payload", "app.kubernetes.io/x/HOST/payload", "networking.k8s.io/v1@HOST"],
  ...["http://localhost.HOST", "localhost.HOST/payload", "http://127.0.0.1.HOST/", "127.0.0.1@HOST"],
  ...["http://127.0.0.1@HOST", "http://localhost:80@HOST/payload", "http://localhost\\.HOST", "http://localhost。HOST"],
  ...["http://localhost/?to=https://HOST/payload", "http://localhost/?to=https%3A%2F%2FHOST", "http://[::1]/#//HOST"],
  ...["http://localhost/?to=HOST", "http://localhost/proxy/HOST/payload", "127.0.0.1/?to=%252F%252FHOST"],
  ...["mongodb://localhost:1,HOST/payload", "webpack://HOST/x", "webpack://widget@HOST/x", "webpack://a/HOST/payload"],
  ...["chrome-extension://abc/go.html?to=https://HOST", "w@self.data.HOST", "w@self.HOST", "emit@HOST:10"],
  ...["Socket.IO.HOST/Redis", "Socket.IO/HOST/payload", `${REPOSITORY}/issues/12#https://HOST/payload`],
];

test("an outside address in the guise of a kept one does not survive", () => {
  const hosts = ["evil.com", "evil.example.com", "EVIL.IO", "evil.xyz"];
  const places = [(text) => text, fenced, (text) => `a \`${text}\` b`, (text) => `> - "${text}".`];
  const texts = DISGUISES.flatMap((disguise) =>
    hosts.flatMap((host) => places.map((place) => place(disguise.replace("HOST", host)))),
  );
  expect(texts.filter((text) => /evil\.|payload/i.test(project(text)))).toEqual([]);
});

const PIECES = [
  ...["bad.net/a/b.(*S).Run(0x0)", "bad.net/a/b/c.go:12"],
  ...["http://localhost", "http://127.0.0.1:80/", "//localhost", "webpack://a/", "apiVersion: ", "a.k8s.io/v1"],
  ...["app.kubernetes.io/name", "w@self.data", "a@b.js", "Socket.IO/Redis", `${REPOSITORY}/issues/12`, "[://]"],
];
const mixture = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.constantFrom(...FRAGMENTS)), {
    minLength: 2,
    maxLength: 10,
    size: "max",
  })
  .map((parts) => parts.join(""));
/** markdown-it alone takes `widget@1.2` for an email address. */
const VERSION = /^mailto:.*@(?:[v~=]|%5E)?\d[\w.-]*\d$/;

test("no mixture with kept addresses renders a link, not even to this machine", TIMEOUT, () => {
  const property = fc.property(mixture, (text) => {
    expect(outsideLinks(project(text)).filter((link) => !VERSION.test(link))).toEqual([]);
  });
  const runs = { seed: 4, numRuns: 600 };
  renderAhead(casesOf([mixture], runs).map(([text]) => project(text)));
  fc.assert(property, runs);
});

test("the edits of such a mixture give its projection, which is final", TIMEOUT, () => {
  const property = fc.property(mixture, (text) => {
    const { projected, edits } = inThread(text);
    expect(applyEdits(text, edits)).toBe(projected);
    expect(inThread(projected).edits).toEqual([]);
  });
  fc.assert(property, { seed: 5, numRuns: 5000 });
});

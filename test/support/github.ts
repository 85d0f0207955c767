import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { buildClientSchema, defaultFieldResolver, execute, parse, validate } from "graphql";

// Importing the package would build the schema a second time.
const PUBLISHED = new URL("../../node_modules/@octokit/graphql-schema/schema.json", import.meta.url);
const published = JSON.parse(readFileSync(PUBLISHED, "utf8"));
const schema = buildClientSchema(published.data ?? published, { assumeValid: true });
const KINDS = { issues: "Issue", pull: "PullRequest", discussions: "Discussion" };
const CREATED = "2027-01-05T10:00:00Z";
let count = 0;

export const user = (login, databaseId) => ({ __typename: "User", login, databaseId });

/** A comment, reply or review. A field may be a function, which can throw. */
export const post = (body, fields = {}) => ({
  id: `node${++count}`,
  body,
  createdAt: CREATED,
  authorAssociation: "NONE",
  author: user("stranger", 900),
  isMinimized: false,
  state: "SUBMITTED",
  ...fields,
});

export const review = (body, fields = {}) =>
  post(body, { __typename: "PullRequestReview", state: "COMMENTED", ...fields });
export const reviewThread = (comments) => ({ __typename: "PullRequestReviewThread", id: `node${++count}`, comments });

/** `id` is the end of the thread's address, such as `pull/4`. */
export const githubThread = (id, fields = {}) =>
  post("It stops on start.", {
    __typename: KINDS[id.split("/")[0]],
    url: `https://github.com/acme/widget/${id}`,
    title: "A crash",
    updatedAt: CREATED,
    state: "OPEN",
    ...fields,
  });

/** Leaves the thread's `updatedAt` as it is. */
export const edit = (node, body) => Object.assign(node, { body, lastEditedAt: new Date(++count * 1000).toISOString() });

export const fault = (type) => () => {
  throw Object.assign(new Error("A field failed."), { type });
};

function resolveField(source, args, context, info) {
  const value = defaultFieldResolver(source, args, context, info);
  if (!String(info.returnType).includes("Connection")) return value;
  const items = value ?? [];
  const isCount = info.fieldNodes[0].selectionSet.selections.every(({ name }) => name.value === "totalCount");
  if (!isCount && !(args.first >= 1 && args.first <= 100)) throw new Error("A page holds 1 to 100 items.");
  const start = args.after ? items.findIndex(({ id }) => id === args.after) + 1 : 0;
  const nodes = items.slice(start, start + args.first);
  const pageInfo = { hasNextPage: start + args.first < items.length, endCursor: nodes.at(-1)?.id };
  return { nodes, pageInfo, totalCount: items.length };
}

function rootOf({ threads, nameWithOwner, hits, owned = [nameWithOwner] }) {
  const within = (node) => [node, ...Object.values(node).filter(Array.isArray).flat().flatMap(within)];
  const all = new Map(threads.flatMap(within).map((node) => [node.id, node]));
  const find = (id) => all.get(id) ?? Object.assign(new Error("No such node."), { type: "NOT_FOUND" });
  const ofType =
    (type) =>
    ({ states }) =>
      threads.filter(({ __typename, state }) => __typename === type && (!states?.length || states.includes(state)));
  const numbered =
    (...types) =>
    ({ number }) =>
      threads.find(({ __typename, url }) => types.includes(__typename) && url.endsWith(`/${number}`)) ?? find();
  return {
    repository: {
      nameWithOwner,
      issues: ofType("Issue"),
      pullRequests: ofType("PullRequest"),
      discussions: ofType("Discussion"),
      issueOrPullRequest: numbered("Issue", "PullRequest"),
      discussion: numbered("Discussion"),
    },
    repositoryOwner: ({ login }) => {
      const names = owned.filter((name) => name.toLowerCase().startsWith(`${login.toLowerCase()}/`));
      const repositories = names.map((name) => ({ id: name, nameWithOwner: name }));
      return names.length > 0 ? { __typename: "Organization", repositories } : null;
    },
    search: hits,
    node: ({ id }) => find(id),
    nodes: ({ ids }) => ids.map(find),
  };
}

const queries = new Map();

/** Each query is parsed and validated once, which takes longer than running it. */
function runQuery(query, options) {
  if (!queries.has(query)) {
    const document = parse(query);
    queries.set(query, { document, errors: validate(schema, document) });
  }
  const { document, errors } = queries.get(query);
  return errors.length > 0 ? { errors } : execute({ schema, document, ...options });
}

/**
 * A GitHub Enterprise Server on loopback, which runs queries against GitHub's published schema. `intercept` may answer
 * a request in its place, with `{ status, headers, body }`.
 */
export async function startGitHub(threads) {
  async function answer(request) {
    if (request.url !== "/api/graphql") return { status: 404, body: { message: "Not Found" } };
    const { query, variables } = await json(request);
    const call = { name: /query (\w+)/.exec(query)[1], variables, authorization: request.headers.authorization };
    github.calls.push(call);
    const intercepted = github.intercept?.(call);
    if (intercepted) return intercepted;
    const { data, errors } = await runQuery(query, {
      variableValues: variables,
      rootValue: rootOf(github),
      fieldResolver: resolveField,
      typeResolver: ({ __typename = "DiscussionComment" }) => __typename,
    });
    const described = errors?.map(({ message, path, originalError }) => ({ message, path, type: originalError?.type }));
    return { body: { data, errors: described } };
  }
  const server = createServer(async (request, response) => {
    const { status = 200, headers, body = {} } = await answer(request);
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const github = {
    url: `http://127.0.0.1:${server.address().port}/api/graphql`,
    nameWithOwner: "acme/widget",
    threads,
    /** The repositories that owners list, if not just that one. */
    owned: undefined,
    /** What every search finds. */
    hits: [],
    calls: [],
    intercept: undefined,
    stop: () => server.close().closeAllConnections(),
  };
  return github;
}

import { request as forward } from "node:http";

/** A request handler that passes each request on to `url`, with `headers` added. */
export const relayTo =
  (url, headers = {}) =>
  (request, response) => {
    const onward = forward(url + request.url, { method: request.method, headers: { ...request.headers, ...headers } });
    onward.on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    request.pipe(onward.on("error", () => (response.headersSent ? response : response.writeHead(502)).end("Down")));
  };

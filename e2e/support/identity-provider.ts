import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

let signingKey;

/**
 * A real OpenID provider on loopback. `accounts` holds each subject's claims, or `idToken` and `userInfo` where those
 * differ, and can be changed at any time. `issuerName` changes only its `iss`: every endpoint stays on loopback.
 */
export async function startIdentityProvider(issuerName = undefined) {
  const { default: Provider } = await import("oidc-provider");
  signingKey ??= generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = { client_id: "corpusgate", client_secret: randomUUID() };
  const accounts = {};
  const requests = [];

  /** The client can be registered only once the console's port is known. */
  function register(consoleUrl) {
    const provider = new Provider(issuerName ?? issuer, {
      clients: [{ ...client, redirect_uris: [`${consoleUrl}/api/auth/callback/oidc`] }],
      jwks: { keys: [signingKey.export({ format: "jwk" })] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      claims: {
        email: ["email", "email_verified", "xms_edov", "hd"],
        profile: ["name", "preferred_username", "groups", "hasgroups"],
      },
      conformIdTokenClaims: false,
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: (use) => ({ sub, ...(accounts[sub][use === "id_token" ? "idToken" : "userInfo"] ?? accounts[sub]) }),
      }),
    });
    const handle = provider.callback();
    server.on("request", (request, response) => {
      const url = new URL(request.url, issuer);
      if (url.pathname === "/auth") requests.push(Object.fromEntries(url.searchParams));
      if (url.pathname.startsWith("/interaction/"))
        void interact(provider, url.searchParams.get("login"), request, response);
      else void handle(request, response);
    });
  }

  return {
    accounts,
    requests,
    register,
    env: {
      CORPUSGATE_OIDC_ISSUER: issuer,
      CORPUSGATE_OIDC_CLIENT_ID: client.client_id,
      CORPUSGATE_OIDC_CLIENT_SECRET: client.client_secret,
    },
    stop: () => server.close().closeAllConnections(),
  };
}

/** The provider's own sign-in page loads fonts from the internet, so this one stands in for it. */
async function interact(provider, accountId, request, response) {
  if (!accountId) {
    response.setHeader("content-type", "text/html").end('<form><input name="login" aria-label="Login"></form>');
    return;
  }
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

// The words that mark a secret and those that rule one out. All are compared without regard to case.

const words = (list: string): string[] => list.trim().split(/\s*,\s*/);

/** Matches one of a list's words, which may be patterns, unless a Latin or Cyrillic letter adjoins it. */
const anyOf = (list: string): string => `(?<![a-zà-žа-я])(?:${words(list).join("|")})(?![a-zà-žа-я])`;

/**
 * What a secret is called. A `key` is a secret only with the right word before it, and a `login` only with a user's
 * name. A `credential` is a login or a token. A noun that ends in `~` takes any short ending.
 */
export const NOUNS = {
  password: words(`
    password, passwd, passwort, passphrase, pass phrase, pass-phrase, pass, pwd, pw, psk, p/w, pword, pswd,
    kennwort, mot de passe, mdp, phrase secrète, contraseña, contrasena, clave, senha, palavra-passe, parola,
    wachtwoord, hasło, hasła, haslo, heslo, пароль, пароля, паролем, şifre~, sifre~, parolası, lösenord~, passord~,
    adgangskode~, salasana~, jelszó, jelszava, κωδικός, kata sandi, mật khẩu, סיסמ~, รหัสผ่าน, 密码, 密碼, 口令,
    パスワード, パスフレーズ, 비밀번호, 비번, 암호, 패스워드, पासवर्ड, পাসওয়ার্ড, كلمة المرور, كلمة مرور, كلمة السر, كلمة سر, رمز عبور,
    wifi key, wi-fi key, wpa key, wpa2 key, network key, wlan-schlüssel`),
  pin: words(`
    pin, passcode, pincode, pin code, pin-code, pin number, door code, access code, alarm code, gate code, unlock code,
    safe code, entry code, keypad code, lockbox code, backup code, recovery code, geheimzahl, zugangscode, türcode,
    code d'accès, código de acceso, código de acesso, пин-код, 暗証番号`),
  token: words(
    "token, secret, bearer, jeton, secreto, segredo, токен, секрет, 令牌, 密钥, 金鑰, 秘钥, トークン, シークレット, 토큰, टोकन, رمز الوصول",
  ),
  key: words("key, schlüssel, clé, chave, chiave, sleutel, klucz, ключ, anahtar~, キー, api 키, api키, कुंजी, مفتاح"),
  credential: words("credential, creds, credenciales, credenciais, credenziali"),
  login: words(`
    login, auth=, log in, logon, log on, logged in, sign in, sign-in, basic auth, basic authentication, zugang, zugangsdaten, anmelden,
    anmeldung, identifiants, connectez-vous, connecte-toi, inicia sesión, accedi,
    inloggen, inloggegevens, zaloguj, логин, giriş, 登录, 账号, ログイン, 로그인`),
};
export type SecretKind = keyof typeof NOUNS;

/** What a short noun may be written together with: `apikey`, `dbpass`. */
export const GLUED_PREFIX =
  /(?:api|app|auth|access|secret|client|private|master|db|pg|store|key|root|admin|user|smtp|jwt|bot|zugangs|zugriffs)$/i;

/** What may follow the noun in a name that still holds the secret itself. */
export const NAME_SUFFIX =
  /(?:[_.-]?(?:prod(?:uction)?|stag(?:e|ing)|dev|test|qa|uat|live|old|new|value|base|b64|base64|plain(?:text)?|str(?:ing)?|admin|root|db|\d{1,2})){0,2}/iy;

/** Words before `key` that make it a credential. */
export const SECRET_QUALIFIER = new RegExp(
  `(?:${words(`
    api, app, application, auth, access, secret, client, private, master, admin, account, service, subscription,
    licen[sc]e, encryption, signing, shared, hmac, aes, webhook, integration, consumer, recovery, unseal, ingest(?:ion)?,
    write, live, prod(?:uction)?, staging, zugangs, zugriffs, lizenz`).join("|")})[ _.-]?$`,
  "i",
);

const endingIn = (list: string): RegExp => new RegExp(`(?:${words(list).join("|")})[ _.-]?$`, "i");

const NOT_THE_SECRET = "hashed, encrypted, sealed, example, sample, dummy, fake, mock, placeholder";
const NOT_A_TOKEN = `${NOT_THE_SECRET}, public, page, pagination, continu(?:e|ation), next, cursor, sync, resume, csrf, xsrf,
  cancel(?:lation)?, design, idempotency, existing, tls, pull`;

/** Words before a noun that make it something other than a credential. */
export const HARMLESS_QUALIFIER: Partial<Record<SecretKind, RegExp>> = {
  password: endingIn(String.raw`${NOT_THE_SECRET}, \bht, /etc/`),
  token: endingIn(NOT_A_TOKEN),
  credential: endingIn(NOT_THE_SECRET),
  key: endingIn(`${NOT_A_TOKEN}, pub, publishable, site, cache, primary, foreign, partition, sort, row, object, routing, s3,
    hash, gpg, pgp, ssh, host, rsa, kms, apt, issue, project, dedup(?:lication)?, lookup, unique, registry, translation,
    öffentlicher?, публичный, открытый`),
};

const COPULAS = `
  is, was, are, be, been, becomes, remains, reads, equals, to, it's, it’s, its, use, try, ist, lautet, war, auf, zu, est, c'est,
  sera, en, es, era, será, a, por, é, para, è, in, naar, luidt, jest, na, je, это, на, будет, är, er, adalah, là, هي, هو, הוא, היא`;
const ADVERBS = `
  now, still, just, currently, actually, simply, always, temporarily, literally, probably, jetzt, nun, noch, aktuell,
  maintenant, désormais, toujours, ahora, agora, ora, adesso, nu, teraz, теперь, сейчас, artık`;

/** The end of the words between a noun and its value, when they say that the one is the other. */
export const LINK = new RegExp(
  `(?:${anyOf(COPULAS)}|${anyOf(ADVERBS)}|[:=：—–→是为為成はをが는은]|[-=]>| -|(?:^|that|here|one)['’]s)[ ,:：、]*$`,
  "i",
);

/** What follows a value that comes before its noun: "X is the password", "use X as the password". */
export const BACK_LINK = new RegExp(
  `^,? ?(?:${anyOf("is, was, as, that's, that is, for the, ist, als, est, comme, es, como, é, è, come, to, jako, как, это")}|<-|是|作为|が|を)`,
  "i",
);

/** Words between a noun and a value which show that the sentence is about something else. */
export const OTHER_SUBJECT = new RegExp(
  anyOf(`
    hash(?:e[sd]|ing)?, digest, checksum, fingerprint, thumbprint, salt, polic(?:y|ies), rules?, length, field, file, path, names?,
    named, called, ids?, identifier, algorithm, format, pattern, regex, prefix, label, variable, parameter, property,
    attribute, column, header, flag, option, setting, manager, link, page, form, ticket, issue, commit, version,
    release, stored, kept, saved, encrypted, encoded, expir\\w+, contains?, includes?, match(?:es)?, starts?, begins?, ends?,
    rotation, must, not, never, hint, error, status, address, contract, authentication, support(?:s|ed)?, publique, pública, pubblica`),
  "i",
);

/** Words near a value that make it an example. Like the next two constants, this is a pattern fragment. */
export const EXAMPLE = `${anyOf(String.raw`
  e\.g, for example, for instance, an example, example(?=[: ]), z\. ?b, zum beispiel, par exemple, por ejemplo, por exemplo,
  ad esempio, bijvoorbeeld, na przykład, например, örneğin`)}|例如|比如|例えば`;
export const WARNING = anyOf("avoid, weak, bad, never use, (?:do not|don't) use");
export const COMPARISON = anyOf("such as, like");

/** Words that make the next word a place, a person or a thing, not a secret. */
export const NAMES_A_THING = new RegExp(
  `${anyOf(`
    for, of, on, in, at, from, by, under, via, see, ask, check, per, user, username, account, host, server, ssid, network, id, commit,
    ticket, project, build, version, named, called, für, von, unter, pour, sur, dans, de, do, da, di, voor, van, dla, для, от, в`)}:?(?: the)? $`,
  "i",
);

/** A message that asks for something. */
export const REQUEST = new RegExp(
  `[?？؟]|${anyOf(`
    what's, whats, what is, need, send, share, give, dm, anyone, anybody, remind, forgot, please, pls, plz, brauche, schick, besoin,
    necesito, preciso, скинь, скиньте, дай, подскажи`)}|多少|什么|教えて|알려`,
  "i",
);

/** The words of which names, descriptions and states are made, and passwords seldom. */
export const ORDINARY_WORDS = new Set(
  `a an the of to in on at by for from with and or not no yes is are was be it its this that as if up out per via see ask my your our
  none null nil true false empty blank unset unknown required optional missing invalid incorrect wrong expired disabled enabled
  hidden masked same different changed rotated generated random auto set reset stored managed provided protected based only use used
  one time case sensitive long short min max minimum maximum char chars character characters digit digits bit bits byte bytes day days
  string str text int bytes bool object value values name names id ref type field input file path dir env var config settings options
  pass password passwd passwords pwd secret secrets token tokens key keys cred creds credential credentials auth authentication login
  user username users admin root account service server client host cluster node pod db database api app web data default test example
  prod production staging dev local internal external shared get new old current read write create update delete encrypted encoded
  hash hashed plain tls ssl ssh cert vault manager store provider policy request response error exception handler controller
  mysql postgres redis docker kube kubernetes aws azure github git ldap oidc sso saml bitwarden lastpass dashlane keeper keepass keychain
  url uri encode decode base varchar nvarchar array buffer google microsoft frontend backend worker gateway proxy cache east west north south central primary replica backup alpha beta version rev step page ticket issue section chapter room floor slot item entry`.split(
    /\s+/,
  ),
);

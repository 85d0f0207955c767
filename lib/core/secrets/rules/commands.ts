import { isOpaqueToken, isPassword } from "../placeholders.ts";
import { isSecret as isSecretOfKind } from "../prose/judge-value.ts";
import type { BareRule, Rule } from "../rule.ts";
import { AS_PASSWORD } from "./password.ts";
import { pattern, quotedOrBare, SPACE, START } from "./syntax.ts";

const ARGUMENT = quotedOrBare(String.raw`[;|](?![;|]?[^\s;|]{0,40}\d)`);
/** In `docker run --name mysql -p…` the option belongs to Docker. */
const PORT_MAPPING = /^[\d.:]+:\d+\/(?:tcp|udp)$/;

/** A program's name, then its arguments up to `option`. They may be continued over lines, and end at a pipe. */
function command(programs: string[], option: string): BareRule {
  const program = String.raw`(?<![A-Za-z\d-])(?:${programs.join("|")})[a-z.]{0,8}(?= )`;
  const argumentChar = String.raw`(?!${program}|&&| \| |\\n)[^\r\n\x60]|(?<=[\\^])\r?\n`;
  return {
    id: "command-password",
    keywords: programs,
    pattern: pattern()`${program}(?:${argumentChar}){0,400}?\s${option}`,
    isSecret: (value, groups) => !PORT_MAPPING.test(value) && AS_PASSWORD.isSecret(value, groups),
    confidence: AS_PASSWORD.confidence,
  };
}

const USER_AND_PASSWORD = String.raw`["']?[^\s:"']{0,128}:(?<value>[^\s"'\x60<]{1,256}(?<![.,;\\]))`;

/** With `-b` the password is an argument. The user comes after a file, unless `-n` prints the result. */
const HTPASSWD_OPTIONS = String.raw`(?=(?:-\w{1,6} ){0,3}-\w{0,5}b)(?:(?=(?:-\w{1,6} ){0,3}-\w{0,5}n)(?:-\w{1,6} (?:\d{1,2} )?){1,4}|(?:-[^\Wn]{1,6} (?:\d{1,2} )?){1,4}[^\s-]\S{0,200} )(?!-|\d{1,2} )`;

/** What a command is given to read: the argument of `echo` or `printf`, before a pipe. */
const PRINTED = String.raw`(?:echo|printf) (?:-[neE]{1,2} |["']?%s(?:\\n)?["']? )?`;
const piped = (prefix: string): string =>
  String.raw`["']?${prefix}(?<value>(?<=["']${prefix})[^"'\r\n]{1,128}?|[^\s"'|]{1,128}?)(?:\\n)?["']? ?\| ?`;
const HERE_DOCUMENT = String.raw`<<-? ?["']?\w{1,20}["']?\r?\n[ \t]{0,20}`;
const READS_PASSWORD = String.raw`(?:sudo -S |kinit |[^|\r\n]{0,200}?(?:--password-stdin|passwd --stdin|passwd \S{1,64} --stdin))`;

/** A store of secrets is also given regions and names, so the value must look like a secret. */
const AS_STORED: Pick<Rule, "id" | "isSecret" | "confidence"> = {
  id: "assigned-secret",
  isSecret: (value) => isSecretOfKind(value, "token", "stated"),
  confidence: () => "medium",
};

export const COMMAND_RULES: Rule[] = [
  {
    ...command(["curl"], String.raw`(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])${USER_AND_PASSWORD}`),
    example: (random) => `curl -sS \\\n  -u deploy:${random(14)} https://ci.corp.internal`,
    counterexample: () => "curl -u deploy:$CI_TOKEN https://ci.corp.internal",
  },
  {
    ...command(["mysql", "mariadb"], `-p${ARGUMENT}`),
    example: (random) => `mysqldump -u root -p${random(14)} orders`,
    counterexample: () => "docker run --name mysql -p127.0.0.1:3306:3306 mysql:8",
  },
  {
    ...command(["sshpass"], String.raw`(?<=sshpass\s)-p ?${ARGUMENT}`),
    example: (random) => `sshpass -p '${random(14)}' ssh ops@bastion`,
    counterexample: () => "sshpass -f key2.txt ssh -p 2222 ops@bastion",
  },
  {
    ...command(["redis-cli", "valkey-cli"], `(?:-a|--pass)${SPACE}${ARGUMENT}`),
    example: (random) => `redis-cli -h cache -a ${random(14)} ping`,
    counterexample: () => 'redis-cli -a "$(cat /run/secrets/redis)" ping',
  },
  {
    ...command(
      [
        "docker login",
        "podman login",
        "registry login",
        "nerdctl login",
        "skopeo login",
        "oras login",
        "cf login",
        "az login",
        "oc login",
        "mongosh",
        "mongodump",
        "mongorestore",
        "mongoexport",
        "mongoimport",
        "cqlsh",
        "cypher-shell",
      ],
      `-p${SPACE}${ARGUMENT}`,
    ),
    example: (random) => `docker login -u ci -p ${random(14)} registry.corp.internal`,
    counterexample: () => "docker login -u ci && docker run -p 8080:80/tcp web",
  },
  {
    ...command(["sqlcmd", "ipmitool", "mosquitto_pub", "mosquitto_sub"], `-P ?${ARGUMENT}`),
    example: (random) => `sqlcmd -S sql1 -U sa -P "${random(14)}"`,
    counterexample: () => 'sqlcmd -S sql1 -U sa -P "<YourStrong@Passw0rd>"',
  },
  {
    ...command(["ldapsearch", "ldapmodify", "ldapadd", "ldapwhoami"], `-w${SPACE}${ARGUMENT}`),
    example: (random) => `ldapsearch -D cn=reader -w ${random(14)} -b dc=corp`,
    counterexample: () => "ldapsearch -D cn=reader -W -b dc=corp2",
  },
  {
    ...command(["htpasswd"], String.raw`(?<=htpasswd\s)${HTPASSWD_OPTIONS}\S{1,128} ${ARGUMENT}`),
    example: (random) => `htpasswd -bc /etc/nginx/users ops ${random(14)}`,
    counterexample: () => "htpasswd -c /etc/nginx/users ops2Team9",
  },
  {
    ...command(["smbclient", "rpcclient"], String.raw`-U ?["']?[^\s%]{1,128}%${ARGUMENT}`),
    example: (random) => `smbclient //files/hr -U ops%Q${random(14)}`,
    counterexample: () => "smbclient //files/hr -U username%password",
  },
  {
    ...command(["keytool", "jarsigner"], `-(?:src|dest)?(?:store|key)pass${SPACE}${ARGUMENT}`),
    example: (random) => `keytool -list -keystore app.jks -storepass ${random(14)}`,
    counterexample: () => "keytool -list -cacerts -storepass changeit",
  },
  {
    ...command(["openssl"], `-pass(?:in|out|word)?${SPACE}pass:${ARGUMENT}`),
    example: (random) => `openssl pkcs12 -in site.p12 -passin pass:${random(14)}`,
    counterexample: () => "openssl pkcs12 -in site.p12 -passin env:P12_PASS",
  },
  {
    id: "command-password",
    keywords: ["convertto-securestring"],
    ...AS_PASSWORD,
    pattern: pattern(
      "i",
    )`convertto-securestring(?=[^\r\n]{0,300}? -AsPlainText)(?: -(?:AsPlainText|Force|String)){0,3} (?![-(])${ARGUMENT}`,
    example: (random) => `$p = ConvertTo-SecureString "${random(14)}" -AsPlainText -Force`,
    counterexample: () => "ConvertTo-SecureString $plain -AsPlainText -Force",
  },
  {
    id: "command-password",
    keywords: ["| convertto-securestring"],
    pattern: /\|(?<=["'](?<value>[^"'\r\n]{1,128})["'] \|) convertto-securestring(?: -Force)? -AsPlainText/i,
    ...AS_PASSWORD,
    example: (random) => `'${random(14)}' | ConvertTo-SecureString -AsPlainText -Force`,
    counterexample: () => '"$env:DB_PASS" | ConvertTo-SecureString -AsPlainText -Force',
  },
  {
    id: "command-password",
    keywords: ["echo ", "printf "],
    needs: "|",
    pattern: pattern()`${PRINTED}${piped("")}${READS_PASSWORD}`,
    ...AS_PASSWORD,
    example: (random) => `echo ${random(14)} | docker login -u ops --password-stdin`,
    counterexample: () => 'echo "$REGISTRY_PASS" | docker login -u ops --password-stdin',
  },
  {
    id: "command-password",
    keywords: ["echo ", "printf "],
    needs: "|",
    pattern: pattern()`${PRINTED}${piped(String.raw`[\w.$-]{1,64}:`)}(?:sudo )?chpasswd(?! -e| --encrypted)`,
    ...AS_PASSWORD,
    example: (random) => `echo 'ops:${random(14)}' | sudo chpasswd`,
    counterexample: () => "echo 'user:new_password' | chpasswd",
  },
  {
    id: "command-password",
    keywords: ["chpasswd", "--password-stdin"],
    needs: "<",
    pattern: pattern()`(?:chpasswd <<< ?["']?[\w.$-]{1,64}:|--password-stdin[^<\r\n]{1,120}<<< ?["']?)(?<value>[^\s"'\x60]{1,128}(?<![.,;\\]))`,
    ...AS_PASSWORD,
    example: (random) => `chpasswd <<< "ops:${random(14)}"`,
    counterexample: () => 'docker login -u ops --password-stdin <<< "$REGISTRY_PASS"',
  },
  {
    id: "command-password",
    keywords: ["chpasswd", "--password-stdin"],
    needs: "<",
    pattern: pattern()`(?:chpasswd ${HERE_DOCUMENT}[\w.$-]{1,64}:|--password-stdin[^<\r\n]{1,120}${HERE_DOCUMENT})(?<value>\S{1,128})(?=\r?\n)`,
    nextValue: /\r?\n[ \t]{0,20}[\w.$-]{1,64}:(?<value>\S{1,128})(?=\r?\n)/dy,
    ...AS_PASSWORD,
    example: (random) => `docker login -u ops --password-stdin <<EOF\n${random(14)}\nEOF`,
    counterexample: () => "chpasswd <<EOF\nops:$OPS_PASS\nEOF",
  },
  {
    id: "command-password",
    keywords: ["requirepass", "masterauth"],
    pattern: pattern()`(?:requirepass|masterauth)${SPACE}(?!-)${ARGUMENT}`,
    ...AS_PASSWORD,
    example: (random) => `redis-server --requirepass ${random(14)}`,
    counterexample: () => "# requirepass foobared",
  },
  {
    id: "command-password",
    keywords: ["net use"],
    // The password follows the share or the user's name, before or after the options.
    pattern: pattern(
      "i",
    )`${START}net (?:use (?:(?:[a-z]:|\*) )?(?:"\\[^"\r\n]{1,200}"|\\\S{1,200})|user [\w.$-]{1,64})(?: /[a-z]{1,12}(?::\S{1,100})?){0,4} (?![/*])${ARGUMENT}`,
    isSecret: (value) => isSecretOfKind(value, "password", "stated"),
    confidence: AS_PASSWORD.confidence,
    example: (random) => String.raw`net use Z: \\fs\share /user:ops ${random(14)}7q`,
    counterexample: () => String.raw`net use Z: \\fs\share2 * /user:CORP\ops2Team9 /persistent:yes`,
  },
  {
    ...command(["gh secret set"], `(?:--body[ =]|-b ?)${ARGUMENT}`),
    ...AS_STORED,
    example: (random) => `gh secret set DEPLOY --body "${random(14)}7qZ"`,
    counterexample: () => 'gh secret set AWS_REGION --body "eu-central-1"',
  },
  {
    keywords: ["echo ", "printf "],
    needs: "|",
    pattern: pattern()`${PRINTED}${piped("")}(?:[a-z]{2,12} secrets? (?:set|create|put) |gh auth login)`,
    ...AS_STORED,
    example: (random) => `printf '%s' "${random(14)}7qZ" | docker secret create db -`,
    counterexample: () => "echo eu-central-1 | gh secret set AWS_REGION",
  },
  {
    id: "command-password",
    keywords: ["-password"],
    pattern: pattern()`-password(?<=\s-(?:-[a-z]{2,12}){0,2}-password)(?:=|${SPACE})(?!-)${ARGUMENT}`,
    ...AS_PASSWORD,
    example: (random) => `wget --user=ci --password=${random(14)} https://files.corp.internal`,
    counterexample: () => "docker login --username ci --password-stdin",
  },
  {
    id: "command-password",
    keywords: ["pgpassword=", "mysql_pwd=", "rediscli_auth=", "sshpass="],
    pattern: pattern()`${START}(?:PGPASSWORD|MYSQL_PWD|REDISCLI_AUTH|SSHPASS)=${ARGUMENT}`,
    ...AS_PASSWORD,
    example: (random) => `PGPASSWORD=${random(14)} psql -h db1`,
    counterexample: () => "PGPASSWORD=vault:kv/prod/db1#password psql -h db1",
  },
  {
    id: "command-token",
    keywords: ["--token", "--api-key", "--api-token", "--access-token", "--auth-token", "--client-secret"],
    pattern: pattern()`--[a-z-]{5,13}(?:=|${SPACE})(?!-)${ARGUMENT}`,
    isSecret: (value) => !value.startsWith("eyJ") && isOpaqueToken(value),
    example: (random) => `deploy --token ${random(32)}`,
    counterexample: () => "deploy --token-file /var/run/k8s/a1b2c3/token",
  },
  {
    id: "sql-password",
    keywords: ["password '", "password = '", "password='", "identified by", "identified with"],
    pattern: pattern(
      "i",
    )`(?:identified (?:with \w{1,40} )?by |password(?: ?= ?| )(?<=\b(?:create|alter) (?:user|role|login) [^;]{1,200}?))(?=["'])${ARGUMENT}`,
    isSecret: (value) => !/^(?:md5[\da-f]{32}$|SCRAM-SHA-)/.test(value) && isPassword(value),
    example: (random) => `CREATE ROLE etl WITH LOGIN PASSWORD '${random(14)}';`,
    counterexample: () => "CREATE USER 'etl'@'%' IDENTIFIED BY 'new_password';",
  },
];

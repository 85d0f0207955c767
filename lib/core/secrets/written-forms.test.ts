import { expect, it } from "vitest";
import { workspaceKey } from "../key.ts";
import { createScanner } from "./create-scanner.ts";
import { SECRET_MARKER } from "./marker.ts";

const scanner = createScanner({ key: workspaceKey("test") });
const scan = (text) => scanner.scan([{ at: "text", text }]);
const VALUES = [["q7Vd", "2nXw", "8RbL", "k4"].join(""), ["Dusk", "!", "Marten", "371"].join("")];
/** Each `§` becomes a value of its own, so that finding one does not mask the next. */
const fill = (form, value) => form.replace(/§/g, (_, index) => value + "GHJKMNP"[index % 7]);

it.each([
  ".. list-table:: Logins\n   :header-rows: 1\n\n   * - System\n     - Password\n     - Owner\n   * - VPN\n     - §\n     - Dana\n\n   * -\n     - ``§``\n     - Team7Blue",
  "```{list-table}\n* - Password\n  - System\n* - §\n  - Build7Host\n```",
  ".. list-table::\n\n   * - User\n     - ops\n   * - Password\n     - §",
  '.. csv-table::\n   :header: "System", "Password"\n   :widths: 1, 2\n\n   "VPN", "§"',
  "  +-----+----------+\n  | App | Password |\n  +=====+==========+\n  | VPN | § |\n  +-----+----------+\n  | DB  | § |",
  "┌─────┬──────────┐\n│ App │ Password │\n├─────┼──────────┤\n│ VPN │ § │",
  "====== ========\nSystem Password\n====== ========\nGitLab §\n\nDB     §\n====== ========\n\nSee    Build7Host",
  "====== ==== ========\nSystem User Password\nGitLab ops  §\n====== ==== ========",
  "App  Password  Host\nVPN  §  db1".replaceAll(" ", "\u00a0"),
  "System   User   Password\nVPN      ops    §\nDB              §",
  "System   Password          Host\n-------  ----------------  ----\nVPN      §   Build7Host\nDB                         Build8Host",
  "|  |  |\n| - | - |\n| System | Password |\n| VPN | § |",
  "| System | Password<br>(prod) |\n| - | - |\n| VPN<br>EU | §<br>§ |\n| DB | since May<br>§ |",
  "| A | B |\n| - | - |\n| Password | §<br>since May<br>§ |",
  "| A | B |\n| - | - |\n| VPN | User: ops<br>Password: §<br>Ask Dana |",
  "For tools like Grafana the password is §.",
  "The password for tools such as Grafana is §.",
  "Looks like the password is §.",
  "For tools like Grafana, password: §",
  "For tools (e.g. Grafana) the password is §.",
  "To avoid lockouts, the password is §.",
  "Log in to tools like Grafana with admin / §",
  "2. Enter `§` in the Password field",
  "Type § into the **Password** box.",
  "In the Password field, enter §.",
  "ConvertTo-SecureString -AsPlainText -Force -String '§'",
  'echo -n "§" | helm registry login r.acme.com --password-stdin',
  "echo '§' | sudo -S reboot",
  "echo ops:§ | chpasswd",
  "requirepass §",
  "chpasswd <<'EOF'\nops:§\nEOF",
  "docker login -u ops --password-stdin r.acme.com <<EOF\n§\nEOF",
  "chpasswd <<EOF\nops:$OPS\nci:$CI\netl:§\nEOF",
  '{"isSecret": true, "password": true, "value": "§"}',
  "Hi Dana,\nHost, Password,\nVPN, §,",
  "    Host, Password,\n    VPN, §,",
  "Host,Password,\nVPN,§,",
  "Password,\n§,",
  "    Password,\n    §,\n    §,",
  "    Our logins\n    Password,\n    §,",
  "logins = [\nHost,Password,\nVPN,§,\n]",
  "Logins (\n  Host, Password,\n  VPN, §,\n)",
  '{"password": true, "current": "§"}',
  '{"password": "", "tries": 141485, "backup": "§"}',
  "The password's §.",
  "gh secret set DEPLOY_TOKEN -b '§'",
  "net use \\\\fs\\share § /user:ops",
  "net user ops § /add",
  "**Wi-Fi:** AcmeGuest / `§`",
  'api_key="§"',
  "[Deploy](https://acme.com/deploy?secret=§)",
  "[Map](/map?a=1&api_key=§&z=4)",
  "Join at https://corp.zoom.us/m/85?password=§",
])("masks each value, and nothing else, in %j", (form) => {
  for (const lines of [form, form.replaceAll("\n", "\r\n")]) {
    for (const text of VALUES.map((value) => fill(lines, value))) {
      expect(scan(text).mask(text).replace(SECRET_MARKER, "§")).toBe(lines);
    }
  }
});

it.each([
  "Choose a password like §",
  "Choose a password such as hunter2 or `§`.",
  "Use something like § as the password.",
  "Set it like `DB_PASSWORD=§`",
  "Log in with something like admin / §",
  "Enter § in the Password hint field",
  "Host     db1\nAuth     Password\nBuild    §",
  "System   Password\nVPN      ask Dana\n\nBuild    §",
  "| Name | Value |\n| - | - |\n| Method | Password |\n| Build | § |",
  ".. list-table::\n\n   * - Name\n     - Value\n   * - Method\n     - Password\n   * - Build\n     - §",
  "enum State {\n    Idle,\n    InvalidPassword,\n    DependentObjectsStillExist,\n    KerberosV5,\n}",
  "use message::{CleartextPassword,\n              KerberosV5,\n              Ok};",
  "import {\n  Login, Password,\n  Session, KerberosV5,\n} from 'auth';",
  "Idle;\nInvalidPassword;\nKerberosV5;",
  '{"pass":"true","time":141485}',
  String.raw`printf "{\"password\":%s,\"email\":\"%s\"}"`,
  "The key lifetime matches leanSig's `SIGAbortingTargetSumLifetime32Dim46Base8` type.",
  "enode://9e1096aa59862a6f164994cb5cb16f5124d6c992cdbf4535@10.3.58.6:30303",
  "echo § | sha256sum",
  "https://example.com/action?apiKey=§",
  "Wi-Fi: Acme / Acme-5G",
])("raises nothing for %j", (form) => {
  for (const value of VALUES) expect(scan(fill(form, value)).findings).toEqual([]);
});

import { label } from "./labels.ts";
import { checksums, isValid } from "./libraries.ts";

export interface IdScheme {
  /** The pattern of the id's letters and digits, without separators. */
  shape: RegExp;
  /** Left out if the id has no check that a library knows. */
  isValid?: (compact: string, written: string) => boolean;
  /** The layout that identifies the id even without a label. Absent if it has none. */
  layout?: RegExp;
  label: RegExp;
  /** A label that is also an everyday word, and so counts only right beside a valid id. */
  shortLabel?: RegExp;
}

const ANY = /^/;
const MONTH = "(?:0[1-9]|1[0-2])";
const DAY = String.raw`(?:0[1-9]|[12]\d|3[01])`;
const ITIN = /^9\d\d(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])/;

/** The library has no module for Japan's individual number. */
function isMyNumber(id: string): boolean {
  const sum = checksums().weightedSum(id.slice(0, 11), { weights: [6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2], modulus: 11 });
  return id.endsWith(String(sum < 2 ? 0 : 11 - sum));
}

export const ID_SCHEMES: Record<string, IdScheme> = {
  "United States: SSN and ITIN": {
    shape: /^\d{9}$/,
    isValid: (id) => isValid.usSsn(id) || ITIN.test(id),
    layout: /^\d{3}(?:-\s*\d\d-\s*|( - |[ .])\d\d\1)\d{4}$/,
    label: label("ssns?, s\\.s\\.n\\.?, social security, soc\\.? sec, ss #, itin, seguro social"),
    shortLabel: label("social, ss, tin"),
  },
  "United States: Medicare number": {
    shape: /^[1-9][A-Z][A-Z\d]\d[A-Z][A-Z\d]\d[A-Z]{2}\d\d$/,
    label: label("medicare, mbi"),
  },
  "Canada: SIN": {
    shape: /^\d{9}$/,
    isValid: isValid.caSin,
    layout: /^[1-7]\d\d-\d{3}-\d{3}$|^[1-5]\d\d \d{3} (?!000)\d{3}$/,
    label: label("social insurance, assurance sociale, (my|his|her|your|the) sin, sin (number|no)"),
    shortLabel: label("sin, nas"),
  },
  "United Kingdom: National Insurance number": {
    shape: /^[A-Z]{2}\d{6}[A-D]$/,
    isValid: isValid.gbNino,
    layout: /^[A-Z]{2}.*[A-D]$|^[a-z]{2}\d{6}[a-d](?<![a-f]{2}.{7})$/s,
    label: label("national insurance, nino, ni"),
  },
  "United Kingdom: NHS number and taxpayer reference": {
    shape: /^\d{10}$/,
    label: label("nhs (number|no), unique taxpayer reference"),
    shortLabel: label("nhs, utr"),
  },
  "Germany: tax id": {
    shape: /^\d{11}$/,
    isValid: isValid.deIdnr,
    label: label("steuer id…, identifikationsn…, id nr"),
    shortLabel: label("tin"),
  },
  "Germany: tax number": { shape: /^\d{10,13}$/, label: label("steuern(ummer|r), st\\.? nr") },
  "Germany: social insurance number": {
    shape: /^\d{8}[A-Z]\d{3}$/,
    isValid: isValid.deSvnr,
    layout: /[A-Z]| /,
    label: label("(sozial|renten)?versicherungsn…, [sr]v (nummer|nr)"),
  },
  "France: NIR": {
    shape: /^[1-478]\d{5}[\dAB]\d{6}(?:\d\d)?$/,
    isValid: isValid.frNir,
    layout: new RegExp(String.raw`^[12][ .]?\d\d[ .]?${MONTH}`),
    label: label("sécu(rité sociale)?, nir, insee, carte vitale"),
    shortLabel: label("ss"),
  },
  "France: tax number": { shape: /^[0-3]\d{12}$/, isValid: isValid.frNif, label: label("numéro fiscal, spi") },
  "Spain: DNI and NIE": {
    shape: /^[\dXYZ]\d{7}[A-Z]$/,
    isValid: (id) => (/^\d/.test(id) ? isValid.esDni(id) : isValid.esNie(id)),
    layout: /^(?!20[1-3]\d[01]\d[0-3]\d[TZ])(?:\d\d|[XYZ]-?\d)(\.?)\d{3}\1\d{3}-?[A-Z]$/,
    label: label("dni, d\\.n\\.i, nif, n\\.i\\.[ef], documento nacional"),
    shortLabel: label("nie"),
  },
  "Spain: social security number": { shape: /^\d{12}$/, isValid: isValid.esNss, label: label("seguridad social, nss") },
  "Italy: codice fiscale": {
    shape: /^[A-Z]{6}[\dL-V]{2}[A-Z][\dL-V]{2}[A-Z][\dL-V]{3}[A-Z]$/,
    isValid: isValid.itCodicefiscale,
    layout: ANY,
    label: label("codice fiscale, cod\\.? fisc…, c\\.?f, fiscal code, tax code"),
  },
  "Netherlands: BSN": {
    shape: /^\d{8,9}$/,
    isValid: isValid.nlBsn,
    label: label("bsn, burger service n…, sofi n…, citizen (service|number)"),
  },
  "Belgium: national number": {
    shape: /^\d{11}$/,
    isValid: isValid.beNn,
    layout: /^\d\d\.\d\d\.\d\d-\d{3}\.\d\d$/,
    label: label("rijksregister…, registre national, niss, insz"),
  },
  "Switzerland: AHV number": {
    shape: /^756\d{10}$/,
    isValid: isValid.chSsn,
    layout: /^756\./,
    label: label("ahv, avs"),
  },
  "Ireland: PPS number": { shape: /^\d{7}[A-W][A-Z]?$/, isValid: isValid.iePps, label: label("ppsn?") },
  "Poland: PESEL": { shape: /^\d{11}$/, isValid: isValid.plPesel, label: label("pesel…") },
  "Sweden: personnummer": {
    shape: /^(?:19|20)?\d{10}$/,
    isValid: (id) => isValid.sePersonnummer(`${id.slice(0, -4)}-${id.slice(-4)}`),
    layout: /^(?:19\d\d|200\d|\d\d)\d{4}[+-]\d{4}$|^19[2-9]\d{9}$/,
    label: label("person n(ummer|umret|r), pnr, samordningsnum…"),
  },
  "Norway: fødselsnummer": {
    shape: /^\d{11}$/,
    isValid: isValid.noFodselsnummer,
    layout: /^\d{6}[ -]?\d{5}$/,
    label: label("f[øo]dselsn…, person n(ummer…|r), fnr, d nummer"),
  },
  "Denmark: CPR number": {
    shape: /^\d{10}$/,
    isValid: isValid.dkCpr,
    layout: /^\d{6}-\d{4}$/,
    label: label("cpr(n…)?, person n(ummer|r)"),
  },
  "Finland: henkilötunnus": {
    shape: /^\d{6}[A-FU-Y]?\d{3}[\dA-Y]$/,
    isValid: (_, written) => isValid.fiHetu(written),
    layout: /^\d{6}[-+A-FU-Y]\d{3}\w$/,
    label: label("henkilötunnu…, hetu…, sotu…, personbeteckning"),
  },
  "Iceland: kennitala": { shape: /^\d{10}$/, isValid: isValid.isKennitala, label: label("kennit[ao]l…") },
  "Brazil: CPF": {
    shape: /^\d{11}$/,
    isValid: isValid.brCpf,
    layout: /^\d{3}([. ]?)\d{3}\1\d{3}-\d\d$|^\d{3}\.\d{3}\.\d{3}\.\d\d$/,
    label: label("cpf"),
  },
  "Mexico: CURP": {
    shape: /^[A-Z]{4}\d{6}[HMX][A-Z]{5}[A-Z\d]\d$/,
    // No other word has this shape, whatever its check digit.
    layout: ANY,
    label: label("curp"),
  },
  "Mexico: RFC": {
    shape: /^[A-Z]{4}\d{6}[A-Z\d]{3}$/,
    isValid: isValid.mxRfc,
    layout: /^[A-Z]{4}/,
    label: label("rfc"),
  },
  "Mexico: social security number": { shape: /^\d{11}$/, label: label("nss, imss, seguro social") },
  "India: Aadhaar": {
    shape: /^\d{12}$/,
    isValid: isValid.inAadhaar,
    layout: /^\d{4} \d{4} \d{4}$/,
    label: label("aa?dhaa?r, uidai, आधार"),
  },
  "India: PAN": {
    shape: /^[A-Z]{5}\d{4}[A-Z]$/,
    isValid: isValid.inPan,
    layout: /^[A-Z]{3}P[A-Z]\d{4}[A-Z]$/,
    label: label("pan, permanent account number, पैन"),
  },
  "China: resident id": {
    shape: /^[1-8]\d{5}(?:19|20)\d{9}[\dX]$/,
    isValid: isValid.cnRic,
    layout: /^\d{6}([ -]?)\d{8}\1\w{4}$/,
    label: label("身份证, 身份證, 身份号码, 证件号, resident id(entity)?"),
  },
  "Japan: My Number": {
    shape: /^\d{12}$/,
    isValid: isMyNumber,
    label: label("マイナンバー, 個人番号, individual number, my number card, my my number, japan… my number"),
    shortLabel: label("my number"),
  },
  // Numbers that were issued since October 2020 have no check digit.
  "Korea: resident registration number": {
    shape: new RegExp(String.raw`^\d\d${MONTH}${DAY}[1-8]\d{6}$`),
    layout: /^\d{6} ?- ?\d{7}$/,
    label: label("주민 (등록)? 번호, 외국인 등록, resident registration, rrn"),
  },
  "Australia: tax file number": { shape: /^\d{8,9}$/, isValid: isValid.auTfn, label: label("tfn, tax file") },
  "Australia: Medicare number": { shape: /^[2-6]\d{9,10}$/, label: label("medicare") },
  "South Africa: id number": { shape: /^\d{13}$/, isValid: isValid.zaIdnr, label: label("(sa|south african) id") },
  "New Zealand: IRD number": { shape: /^\d{8,9}$/, isValid: isValid.nzIrd, label: label("ird") },
  "Portugal: NIF": { shape: /^[1-3]\d{8}$/, isValid: isValid.ptNif, label: label("nif, contribuinte") },
  "Czechia and Slovakia: birth number": { shape: /^\d{9,10}$/, isValid: isValid.czRc, label: label("rodné číslo") },
  "Romania: CNP": { shape: /^\d{13}$/, isValid: isValid.roCnp, label: label("cnp, cod numeric personal") },
  "Turkey: identity number": { shape: /^\d{11}$/, isValid: isValid.trTckimlik, label: label("(tc )?kimlik, tckn") },
  "Russia: SNILS and INN": { shape: /^\d{11,12}$/, label: label("снилс, инн, snils") },
  "Israel: id number": { shape: /^\d{9}$/, isValid: isValid.ilIdnr, label: label("teudat zehut, תעודת זהות") },
  "United Arab Emirates: id number": {
    shape: /^784\d{12}$/,
    layout: /^784-\d{4}-\d{7}-\d$/,
    label: label("emirates id"),
  },
  "Argentina: CUIL": { shape: /^2[0347]\d{9}$/, isValid: isValid.arCuit, label: label("cui[lt]") },
  "Chile: RUT": {
    shape: /^\d{7,8}[\dK]$/,
    isValid: isValid.clRut,
    layout: /^\d\d?\.\d{3}\.\d{3}-\w$/,
    label: label("rut"),
  },
  "Pakistan: CNIC": { shape: /^\d{13}$/, label: label("cnic") },
  "Indonesia: NIK": { shape: /^\d{16}$/, label: label("nik, ktp") },
  "Malaysia: MyKad": { shape: /^\d{12}$/, label: label("my kad, nric, ic (number|no)") },
  "Taiwan: id number": { shape: /^[A-Z][12]\d{8}$/, isValid: isValid.twNatid, label: label("身分證, 身份證") },
};

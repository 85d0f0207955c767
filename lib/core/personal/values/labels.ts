/** Lower case, without accents, and with `cardNumber` and `card_number` as two words. Labels are matched on this. */
export function asWords(text: string): string {
  const words = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return withoutAccents(words).replace(/[\s_-]+/g, (gap) => (gap.includes("\n") ? "\n" : " "));
}

function withoutAccents(text: string): string {
  return /[\u00c0-\u024f]/.test(text)
    ? text
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize()
    : text;
}

/** A pattern for whole words, from comma-separated alternatives. A space is optional, and `…` is a word's ending. */
export function label(alternatives: string): RegExp {
  const patterns = withoutAccents(alternatives.trim())
    .split(/,\s+/)
    .map((words) => words.replaceAll(" ", "\\s?").replaceAll("…", "[a-z]{0,20}"));
  // Chinese, Japanese and Korean labels need no boundary.
  const isUnspaced = (words: string): boolean => /^[\u3000-\uffff]/.test(words);
  const spaced = patterns.filter((words) => !isUnspaced(words));
  const whole = spaced.length > 0 ? [`(?<![a-z\\d])(?:${spaced.join("|")})(?![a-z])`] : [];
  return new RegExp([...whole, ...patterns.filter(isUnspaced)].join("|"), "g");
}

export const CARD = label(`
  (credit|debit|bank|payment) cards?, cards?, cardholder, cc, ccn, pan, visa, master card, amex, american express,
  discover, diners( club)?, jcb, maestro, union pay, rupay, kreditkarte…, karte, karten…, carte( bancaire)?, cb,
  tarjeta, carta, cartão, kaart…, kart[ayę], kort, kortnummer, (kredit|bank|betal)kort…, (luotto)?kort(ti|in)…,
  カード, 卡号, 卡號, 信用卡, 银行卡, 카드`);

export const BANK_ACCOUNT = label(`
  iban, bban, (bank|checking|chequing|savings|current|deposit|beneficiary) (account|acct?),
  (account|acct?)\\.? (number|num|no|nr), (account|acct?)\\.? #, acct, a/c, s/c, routing( transit)?, aba, rtn, sort code,
  bsb, transit (number|no), konto(nummer|nr|numret)?, kto, bankkonto…, bankleitzahl, blz, rib, compte bancaire,
  (numéro|n°|no) de compte, cuenta (bancaria|corriente), número de cuenta, clabe, conto corrente, numero di conto,
  conta( corrente| poupança| bancária)?, (bank)?rekening(nummer|nr)?, (numer|nr) (konta|rachunku), tilinumero…,
  clearing(nummer|nr), bankgiro, 口座番号, 口座, 银行账[号户], 계좌`);

export const PHONE = label(`
  (tele|cell|smart)?phones?, tel, tél, tlf, tfn\\., ph, mobile?, mob, cell, fax, whatsapp, sms, landline, hotline,
  (call|ring|text|dial|reach|contact)(s|ed|ing)?( (me|us|him|her|them))?( back)?, callback, msisdn,
  caller id, (answer(s|ing)?|leave a message) (at|on), тел(ефон)?,
  (my|his|her|contact|home|work|office|new|direct) (number|no|line), telefon…, telefoon…, handy…, mobil(nummer|nr|funk),
  (rück)?ruf(nummer)?, erreich…, anrufen, téléphone, portable, (r?appel|joi[gn])…, teléfono, móvil, celular, cel,
  ll[aá]m[ae]…, telefone, telemóvel, ligue, ligar, cellulare, chiam…, mobiel…, bel, bellen, bereik…, komórk…,
  (za)?dzwo…, puh(elin…)?, soit[at]…, 電話, 携帯, 連絡先, 电话, 手机, 手機, 전화, 휴대폰, 핸드폰, 연락처, फोन, मोबाइल`);

/** What names a number that is no personal data, however much it looks like it. */
export const OTHER = label(`
  order, invoice, tracking, shipment, parcel, consignment, ticket, case, ref, reference, confirmation, booking,
  transaction, txn, receipt, serial, s/n, sn, imei, iccid, isbn, issn, ean, upc, gtin, sku, part, item, model, product,
  barcode, po, rma, awb, ups, usps, fedex, dhl, ids?, uid, uuid, guid, pid, key, token, hash, sha, checksum, seed, nonce,
  version, build, commit, revision, timestamp, time, ts, epoch, date, size, bytes, count, total, amount, offset, error,
  batch, lot, coupon, voucher, policy, patent, ein, vat, abn, zip, (gift|loyalty|sim|library|membership) card,
  (aws|customer|user|service|cloud) account, (bestell|auftrags|rechnungs|sendungs|kunden|serien|artikel|order)(nummer|nr),
  bestellung, rechnung, commande, facture, suivi, pedido, factura, ordine, fattura, zamówieni…, 注文, 订单, 주문`);

/** What may stand between a label and its value: "SSN number is:". */
export const FILLER = label(`
  numbers?, num, nbr, no, nos, nr, n, n°, nº, numéro, nummer, numer, numret, code, card, details, value, my, the, is, was,
  are, s, it, its, reads, be, should, would, now, new, correct, here, as, follows, which, file, record, changed, has,
  on, at, to, via, me, us, ist, lautet,
  unter, est, le, au, de, du, es, el, al, o, é, il, op, jest, pod, är, er, på, 番号, 号码, 號碼, 号, 번호, は, 是, 为, 는, 은`);

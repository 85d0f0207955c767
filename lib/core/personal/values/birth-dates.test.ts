import { expect, test } from "vitest";
import { findBirthDates, findDates } from "./birth-dates.ts";

const found = (text) => findBirthDates(text).map(({ start, end }) => text.slice(start, end));

test.each([
  "DOB: «03/04/1985», ordered 05/06/2026",
  "D.O.B. «3-4-85»",
  "**Date of birth (DD/MM/YYYY):** «03.04.1985»",
  "My date of birth is the «3rd of April, 1985».",
  "The date of birth on your account is «April 3, 1985».",
  "I was born on «3 Apr 1985» and moved on 5 May 2020.",
  "I was born in Leeds on «03-APR-1985».",
  "Please change my date of birth from «14 March 1986» to «15 March 1986».",
  "My date of birth is wrong, it should be «14 March 1986».",
  "My date of birth was wrong on 3 May 2026.",
  "My birthday is «April 3rd».",
  "«3 April 1985» is my date of birth",
  '{"dateOfBirth": "«1985-04-03T00:00:00Z»", "createdAt": "2024-01-02"}',
  "birth_date=«19850403»",
  "| Name | Joined | Born |\n|--|--|--|\n| Ana | 2020-01-02 | «1985-04-03» |",
  "name,dob,joined\nAna,«1985-04-03»,2020-01-02",
  "Ich bin geboren am «3. März 1985».",
  "Geburtsdatum: «03.04.1985»",
  "Je suis née le «1er février 1985».",
  "Mi fecha de nacimiento es el «3 de abril de 1985».",
  "Sono nato il «3 aprile 1985».",
  "Nasci em «3 de março de 1985».",
  "Mijn geboortedatum is «3 mei 1985».",
  "Data urodzenia: «3 kwietnia 1985»",
  "Jag är född den «3 maj 1985».",
  "Syntymäaika: «3.4.1985»",
  "Дата рождения: «3 апреля 1985»",
  "生年月日は«1985年4月3日»です",
  "«１９８５年４月３日»生まれです",
  "出生日期：«1985-04-03»",
  "생년월일: «1985년 4월 3일»",
  "The order of 03/04/2026 has the wrong date of birth.",
  "My date of birth was changed on 3 May 2026.",
  "I entered my date of birth. 3 May 2026 was the last try.",
  "The birthday gift arrives on 3 May 2026.",
  "Date of birth: missing\nOrdered: 03/04/2026",
  "Adobe 10.4.22 was airborne on 3 May 2026",
  "DOB: [PERSONAL: birth_date], 05/06/2020",
  "name,dob,joined\nAna,[PERSONAL: birth_date],2020-01-02",
  "Born 12 times, DOB 99/99/1985",
])("finds the birth date, and no other, in %j", (form) => {
  expect(found(form.replace(/[«»]/g, ""))).toEqual(form.match(/(?<=«).*?(?=»)/g) ?? []);
});

test("a date has one value however it is written", () => {
  const dates = findDates("03/04/1985; 1985-04-03; April 3rd, 1985; 3. April 1985; 19850403");
  expect(dates.map(({ value }) => value)).toEqual(Array(5).fill("1985/3/4"));
});

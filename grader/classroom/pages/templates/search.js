"use strict";
// Unicode gives these letters no plain form.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
// A name as someone would type it in a search.
const folded = (text) =>
  text
    .replace(/['‘’ʻʼ`´]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/\p{Pd}/gu, " ")
    .replace(/[^\0-~]/g, (letter) => PLAIN[letter] ?? letter);


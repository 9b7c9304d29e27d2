import { stemmer } from "stemmer";
import { loose } from "../util/text.ts";

const STOP_WORDS = new Set(
  "a an and are as at be because but by for from has have if in into is it its of on or so that the their then there this to use was we were when which will with"
    .split(" "),
);

/** The words of a text that carry its meaning, each in the one form that its inflections share. */
export function termsOf(text: string): string[] {
  return (loose(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).filter((word) => !STOP_WORDS.has(word)).flatMap((word) => {
    const isUnspaced = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]/.test(word);
    return isUnspaced ? [...word].slice(1).map((letter, i) => word[i] + letter) : stemmer(word);
  });
}

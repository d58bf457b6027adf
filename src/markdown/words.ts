/** A letter or digit that would make a name part of a longer word. Some scripts put no space between words. */
export const WORD_CHARACTER =
  /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}])[\p{L}\p{N}\p{M}_]/u;

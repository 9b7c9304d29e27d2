import assert from "node:assert/strict";
import { isOnOtherShare, pathFrom, upwardsFrom } from "./paths.ts";

const ON_WINDOWS = [
  ["C:\\work", "\\\\nas\\share\\app\\src", "//nas/share/app/src"],
  ["\\\\wsl.localhost\\Ubuntu\\home\\app", "src\\..\\a.ts", "//wsl.localhost/Ubuntu/home/app/a.ts"],
  ["//nas/share/app", "../../../x", "//nas/share/x"],
  ["//nas/share/app", "..", "//nas/share"],
  ["//nas/share/app", "\\top", "//nas/share/top"],
  ["//nas/share/app", "d:\\other", "D:/other"],
  ["D:\\work", "\\top", "D:/top"],
  ["C:\\work", "sub\\a.ts", "C:/work/sub/a.ts"],
  ["/", "\\\\?\\UNC\\nas\\share\\app", "//nas/share/app"],
  ["/", "\\\\?\\C:\\work", "C:/work"],
];
for (const [base, path, expected] of ON_WINDOWS) {
  Deno.test(`on Windows, ${path} from ${base}`, () => assert.equal(pathFrom(base, path, true), expected));
}

Deno.test("elsewhere, two slashes are one", () => assert.equal(pathFrom("/a", "//nas/share", false), "/nas/share"));

Deno.test("the search upwards ends at a share", () => {
  assert.deepEqual([...upwardsFrom("//nas/share/app")], ["//nas/share/app", "//nas/share"]);
});

Deno.test("text that starts with two slashes is on another share, unless the folder is there too", () => {
  assert.ok(isOnOtherShare("C:/work", "//todo/later"));
  assert.ok(isOnOtherShare("//nas/share/app", "//nas/other/a.ts"));
  assert.ok(!isOnOtherShare("//nas/share/app", "//NAS/share/app/a.ts"));
  assert.ok(!isOnOtherShare("//nas/share/app", "Z:/app/a.ts"));
});

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX, launch, visit } from "./browser";
import { inBrowser, natively } from "./native";

const browser = await launch();
after(() => browser.close());

// Playwright cannot reach into Firefox's workers.
test("at fixed work, 32 bits find the same recipes and plans as 64", { skip: IS_FIREFOX }, async () => {
  // This native build is the one that the other tests made. It has tables for 5 × 4, which the page lacks.
  const runs = natively(4_500_000, "--profile=dev").filter(
    ({
      start: {
        question: { settings },
      },
    }) => `${settings.layers},${settings.parts}` !== "5,4",
  );
  assert.ok(runs.length >= 6);
  for (const native of runs) {
    await visit(browser, "", async (page) => {
      assert.deepEqual({ ...(await inBrowser(page, native)), seconds: 0 }, { ...native, seconds: 0 });
    });
  }
});

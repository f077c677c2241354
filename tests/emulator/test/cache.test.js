// The waits that every emulated time includes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RP2040 } from "rp2350js";
import { Cache } from "../src/cache.js";
import { FLASH_BASE } from "../src/flash.js";

const WAY = 8192;

function start() {
  const cache = new Cache();
  cache.map(28, 2);
  const { core } = new RP2040();
  const read = (/** @type {number} */ index, /** @type {number} */ offset) => {
    cache.read(core[index], FLASH_BASE + offset);
    return core[index].cycles;
  };
  return { cache, core, read };
}

test("a set keeps the two lines that were read last", () => {
  const { read } = start();
  const times = [0, 4, WAY, 0, 2 * WAY, 0, WAY].map((offset) => read(0, offset));
  assert.deepEqual(times, [56, 56, 112, 112, 168, 168, 224]);
});

test("the cores share the lines, and wait for each other's misses", () => {
  const { core, read } = start();
  assert.deepEqual([read(0, 0), read(1, 0), read(0, 8), read(1, 16)], [56, 56, 112, 168]);
  core[1].cycles = 200;
  read(1, 0);
  assert.deepEqual([read(0, 24), core[1].cycles], [224, 256]);
});

test("flash cannot be read while it is written", () => {
  const { cache, read } = start();
  read(0, 0);
  cache.map(0, 2);
  assert.throws(() => read(0, 0), /while away/);
});

// Calls the functions of a WebAssembly library, in a browser or in Node. Its memory is its own, so arrays are copied in and out.

const ARRAYS = {
  b1: Uint8Array,
  i1: Int8Array,
  u1: Uint8Array,
  i2: Int16Array,
  u2: Uint16Array,
  f2: Uint16Array,
  B2: Uint16Array,
  i4: Int32Array,
  u4: Uint32Array,
  f4: Float32Array,
  c8: Float32Array,
  i8: BigInt64Array,
  u8: BigUint64Array,
  f8: Float64Array,
  c16: Float64Array,
};
const NOT_SUPPORTED = 52;

/** A function has panicked. The library can still be used. */
export class Panic extends Error {}

/** As much of WASI as printing, the clock and panics need. */
function systemOf(view) {
  const [decoders, unfinished] = [
    [0, new TextDecoder(), new TextDecoder()],
    ["", "", ""],
  ];
  const flush = (file) => {
    if (unfinished[file]) console[file === 1 ? "log" : "error"](unfinished[file].replace(/\n$/, ""));
    unfinished[file] = "";
  };
  const calls = {
    fd_write(file, pieces, count, written) {
      let total = 0;
      for (let at = pieces; at < pieces + 8 * count; at += 8) {
        const bytes = new Uint8Array(view().buffer, view().getUint32(at, true), view().getUint32(at + 4, true));
        unfinished[file] += decoders[file].decode(bytes, { stream: true });
        total += bytes.length;
      }
      view().setUint32(written, total, true);
      return 0;
    },
    clock_time_get: (_clock, _precision, result) =>
      view().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true) ?? 0,
    // There are no folders.
    fd_prestat_get: () => 8,
    environ_sizes_get: (count, size) => view().setUint32(count, 0) ?? view().setUint32(size, 0) ?? 0,
    proc_exit() {
      const message = unfinished[2].trimEnd();
      unfinished[2] = "";
      throw new Panic(message);
    },
  };
  return { imports: new Proxy(calls, { get: (_, name) => calls[name] ?? (() => NOT_SUPPORTED) }), flush };
}

async function bytesOf(source) {
  if (!(source instanceof URL || typeof source === "string")) return source;
  if (source.protocol === "file:") return (await import("node:fs/promises")).readFile(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot fetch ${source}: ${response.status}`);
  return response.arrayBuffer();
}

export async function instantiate(source, signatures) {
  const view = () => new DataView(exports.memory.buffer);
  const system = systemOf(view);
  const { exports } = (await WebAssembly.instantiate(await bytesOf(source), { wasi_snapshot_preview1: system.imports }))
    .instance;
  exports._initialize();
  const stackTop = exports.__stack_pointer.value;
  const pointerAt = (address) => view().getUint32(address, true);
  const sizeAt = (address) => Number(view().getBigUint64(address, true));
  const arrayAt = (code, address, length) => new ARRAYS[code](exports.memory.buffer, address, length);
  const lengthOf = (code, shape) => shape.reduce((a, b) => a * b, code[0] === "c" ? 2 : 1);
  const toNumber = ({ code }, value) => (ARRAYS[code].name.startsWith("Big") ? BigInt(value) : Number(value));
  const fromNumber = ({ code }, value) => (code === "b1" ? Boolean(value) : new ARRAYS[code]([value])[0]);

  function read(type, address) {
    if (type.target) return read(type.target, pointerAt(address));
    if (type.parts) {
      const parts = type.parts.map((part, at) => read(part, address + type.offsets[at]));
      return type.names ? Object.fromEntries(parts.map((part, at) => [type.names[at], part])) : parts;
    }
    if (type.isString) return new TextDecoder().decode(arrayAt("u1", pointerAt(address), sizeAt(address + 8)));
    if (!type.rank) return fromNumber(type, arrayAt(type.code, address, 1)[0]);
    const shape = Array.from({ length: type.rank }, (_, axis) => sizeAt(pointerAt(address + 16) + 8 * axis));
    const data = arrayAt(type.code, pointerAt(address), lengthOf(type.code, shape)).slice();
    return type.rank === 1 ? data : { data, shape };
  }

  const callerOf =
    ({ symbol, params, result, free }) =>
    (...args) => {
      const [endings, copies] = [[], []];
      const allocate = (size) => {
        const address = size < 2 ** 32 ? exports.malloc(size || 1) >>> 0 : 0;
        if (!address) throw new RangeError("the library is out of memory");
        endings.push(() => exports.free(address));
        return address;
      };
      const place = (array) => {
        const address = allocate(array.byteLength);
        new array.constructor(exports.memory.buffer, address, array.length).set(array);
        return address;
      };
      const describe = (address, data, size) => {
        view().setUint32(address, data, true);
        view().setBigUint64(address + 8, BigInt(size), true);
      };
      const write = (type, value, address, name, isChanged) => {
        if (type.target) {
          const target = lend(type, value, name);
          view().setUint32(address, target, true);
        } else if (type.parts)
          type.parts.forEach((part, at) => {
            write(part, value[type.names?.[at] ?? at], address + type.offsets[at], name);
          });
        else if (type.isString) {
          if (typeof value !== "string") throw new TypeError(`\`${name}\` must be a string`);
          const bytes = new TextEncoder().encode(value);
          describe(address, place(bytes), bytes.length);
        } else if (type.rank) {
          const { data, shape = [value.length / lengthOf(type.code, [])] } = ArrayBuffer.isView(value)
            ? { data: value }
            : value;
          const isShape =
            shape.length === type.rank && shape.every((extent) => Number.isInteger(extent) && extent >= 0);
          if (!(data instanceof ARRAYS[type.code]) || !isShape || data.length !== lengthOf(type.code, shape))
            throw new TypeError(
              `\`${name}\` must be a ${ARRAYS[type.code].name}${type.rank > 1 ? `, as { data, shape } of rank ${type.rank}` : ""}`,
            );
          const [elements, extents] = [place(data), place(BigUint64Array.from(shape, BigInt))];
          describe(address, elements, type.rank);
          view().setUint32(address + 16, extents, true);
          if (isChanged) copies.push(() => data.set(arrayAt(type.code, elements, data.length)));
        } else arrayAt(type.code, address, 1)[0] = toNumber(type, value);
      };
      const lend = ({ target, isMutable }, value, name) => {
        const address = allocate(target.size);
        write(target, value, address, name, isMutable);
        return address;
      };
      if (args.length !== params.length)
        throw new TypeError(`${symbol} takes ${params.length} arguments, not ${args.length}`);
      try {
        const given = params.map(({ name, type }, at) =>
          type.target ? lend(type, args[at], name) : toNumber(type, args[at]),
        );
        const address = result && (result.rank || result.parts || result.isString) ? allocate(result.size) : undefined;
        const code = exports[`nadya_export_${symbol}`] ?? exports[symbol];
        const returned = code(...(address ? [address] : []), ...given);
        for (const copy of copies) copy();
        if (!address)
          return result && (result.target ? read(result.target, returned >>> 0) : fromNumber(result, returned));
        const value = read(result, address);
        if (free) exports[free](address);
        return value;
      } finally {
        exports.__stack_pointer.value = stackTop;
        for (const end of endings) end();
        exports.fflush(0);
        system.flush(1);
        system.flush(2);
      }
    };
  return Object.fromEntries(signatures.map((signature) => [signature.symbol, callerOf(signature)]));
}

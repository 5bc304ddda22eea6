/**
 * The part of MessagePack that the protocol uses: all but its extension types.
 * A full library would take a twentieth of the page's weight.
 */

const utf8 = new TextEncoder();
const text = new TextDecoder("utf-8", { ignoreBOM: true });

/** A map's undefined fields are left out. */
export function encode(message: unknown): Uint8Array<ArrayBuffer> {
  const bytes: number[] = [];
  const head = (short: number, shortLimit: number, long: number, size: number) => {
    if (size < shortLimit) bytes.push(short + size);
    else bytes.push(long, size >>> 24, size >>> 16, size >>> 8, size);
  };
  const write = (value: unknown): void => {
    if (value == null) bytes.push(0xc0);
    else if (typeof value === "boolean") bytes.push(value ? 0xc3 : 0xc2);
    else if (typeof value === "number") bytes.push(...numberBytes(value));
    else if (typeof value === "string" || value instanceof Uint8Array) {
      const isText = typeof value === "string";
      const content = isText ? textBytes(value) : value;
      head(0xa0, isText ? 32 : 0, isText ? 0xdb : 0xc6, content.length);
      for (const byte of content) bytes.push(byte);
    } else if (Array.isArray(value)) {
      head(0x90, 16, 0xdd, value.length);
      for (const item of value) write(item);
    } else {
      const entries = Object.entries(value).filter(([, field]) => field !== undefined);
      head(0x80, 16, 0xdf, entries.length);
      for (const part of entries.flat()) write(part);
    }
  };
  write(message);
  return new Uint8Array(bytes);
}

/** The encoder is slow to call, and a move is all short ASCII words. */
function textBytes(value: string): number[] | Uint8Array {
  const codes = value.split("").map((unit) => unit.charCodeAt(0));
  return codes.every((code) => code < 0x80) ? codes : utf8.encode(value);
}

function numberBytes(value: number): number[] {
  const whole = Number.isSafeInteger(value);
  if (whole && value >= -32 && value < 128) return [value];
  const view = new DataView(new ArrayBuffer(8));
  if (whole) view.setBigInt64(0, BigInt(value));
  else view.setFloat64(0, value);
  return [whole ? 0xd3 : 0xcb, ...new Uint8Array(view.buffer)];
}

export function decode(frame: ArrayBuffer): unknown {
  const view = new DataView(frame);
  let end = 0;
  const take = (size: number) => {
    end += size;
    return end - size;
  };
  /** Of 1, 2, 4 or 8 bytes, by `width` from 0 to 3. */
  const integer = (width: number, signed = false) => {
    let value = signed ? view.getInt8(take(1)) : view.getUint8(take(1));
    for (let left = 2 ** width; left > 1; left--) value = value * 256 + view.getUint8(take(1));
    return value;
  };
  const binary = (size: number) => new Uint8Array(frame, take(size), size);
  const array = (length: number) => Array.from({ length }, read);
  const map = (length: number) => Object.fromEntries(Array.from({ length }, () => array(2)));

  function read(): unknown {
    const type = integer(0);
    if (type < 0x80) return type;
    if (type < 0x90) return map(type - 0x80);
    if (type < 0xa0) return array(type - 0x90);
    if (type < 0xc0) return text.decode(binary(type - 0xa0));
    if (type >= 0xe0) return type - 256;
    if (type === 0xc0) return null;
    if (type === 0xc2 || type === 0xc3) return type === 0xc3;
    if (type >= 0xc4 && type <= 0xc6) return binary(integer(type - 0xc4));
    if (type === 0xca) return view.getFloat32(take(4));
    if (type === 0xcb) return view.getFloat64(take(8));
    if (type >= 0xcc && type <= 0xd3) return integer(type % 4, type >= 0xd0);
    if (type >= 0xde) return map(integer(type - 0xdd));
    if (type >= 0xdc) return array(integer(type - 0xdb));
    if (type >= 0xd9) return text.decode(binary(integer(type - 0xd9)));
    throw new Error(`MessagePack type ${type} is no part of the protocol`);
  }
  return read();
}

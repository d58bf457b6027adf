import { specifiedScalarTypes } from 'graphql';

// A compiled document passes a resolver's value on as it is, so the interpreter must have nothing to convert either.
// The library is loaded once for each worker, and this file once for each suite.
for (const type of specifiedScalarTypes) {
  const convert = (type.convert ??= type.serialize);
  type.serialize = (value) => {
    if (convert(value) !== value) throw new Error(`A resolver gave a ${typeof value} for ${type.name}.`);
    return value;
  };
}

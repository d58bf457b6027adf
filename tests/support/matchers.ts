expect.extend({
  /** For a REST answer or a GraphQL result: refused with this code and, if given, for this field. */
  toBeRefused(answer, code, field) {
    const error = answer.errors ? { ...answer.errors[0], ...answer.errors[0].extensions } : answer.body;
    const pass = error?.code === code && (!field || error.details?.some((detail) => detail.field === field));
    const got = JSON.stringify(answer.errors ?? answer.body ?? answer.data)?.slice(0, 600);
    return {
      pass: Boolean(pass),
      message: () =>
        `expected ${pass ? 'no ' : ''}${code}${field ? ` for ${field}` : ''}, got ${answer.status} ${got}`,
    };
  },
});

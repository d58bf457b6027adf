import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * A hosted service's part, played at the wire on a loopback port. It keeps each request in `calls`, and answers with
 * the `{ status?, headers?, body }` that `answer(call)` gives. Every test starts with no calls and the usual answer.
 */
function useStandIn(parse, usual) {
  const standIn = { calls: [], answer: usual, usual };
  const server = createServer(async (request, response) => {
    const call = { path: request.url, headers: request.headers, ...parse(await text(request)) };
    standIn.calls.push(call);
    const { status = 200, headers, body } = await standIn.answer(call);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    standIn.url = `http://127.0.0.1:${server.address().port}`;
  });
  beforeEach(() => void Object.assign(standIn, { calls: [], answer: usual }));
  afterAll(() => void server.close().closeAllConnections());

  /** Keeps answers back until the returned function is called. */
  standIn.hold = () => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    standIn.answer = (call) => released.then(() => usual(call));
    return release;
  };
  return standIn;
}

export const completion = (content, fields = {}) => ({
  body: {
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
    usage: { prompt_tokens: 70, completion_tokens: 30, total_tokens: 100 },
    ...fields,
  },
});

/** An OpenAI-compatible server. Its answers are numbered, and cost 100 tokens. */
export function useModel() {
  const model = useStandIn(JSON.parse, (call) => completion(`Answer ${model.calls.indexOf(call) + 1}.`));
  model.env = () => ({
    OPENAI_BASE_URL: `${model.url}/v1`,
    OPENAI_API_KEY: 'test-key',
    AI_MODEL: 'test-model',
  });
  return model;
}

export const promptOf = (call) => call.messages.map(({ content }) => content).join('\n');

/** Slack's Web API. */
export const useChatApi = () =>
  useStandIn(
    (form) => Object.fromEntries(new URLSearchParams(form)),
    () => ({ body: { ok: true } }),
  );

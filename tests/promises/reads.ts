import { exampleCall, routes, send } from '../routes/examples';
import { unpack } from '../transfer/archives';

const isRead = ({ method, operation }) => method === 'GET' && operation === 'query';

/** Makes records for the example of every route that only reads, and returns those calls in a form that can be stored. */
export async function prepareReads(service) {
  const reads = [];
  for (const route of routes.filter((each) => isRead(each) && !each.testedIn)) {
    const { caller, url, query, headers } = await exampleCall(service, await service.guild(), route);
    reads.push({
      title: route.title,
      key: caller.key,
      path: url.slice(service.url.length),
      query,
      headers,
    });
  }
  return reads;
}

/** Each read's status and body, by its route. */
export async function answersTo(service, reads) {
  const answers = {};
  for (const { title, key, path, ...call } of reads) {
    const caller = service.anonymous.with({ key });
    const { status, body, bytes, headers } = await send(
      { method: 'GET' },
      { ...call, caller, url: service.url + path },
    );
    // An archive's headers hold the time at which it was packed.
    const isArchive = headers.get('content-type') === 'application/gzip';
    answers[title] = { status, body: isArchive ? await unpack(bytes) : body };
  }
  return answers;
}

import { useService } from '../support/service';
import { agenda, bookableMember, newAddress, newLink, startAfresh } from './support';

// Importing this gives a test file its service, and for each test a guild with a host and their link.

export const service = useService();
export const { anonymous } = service;

export let guild, host, hostAddress, link;
beforeEach(async () => {
  await startAfresh(service);
  guild = await service.guild();
  hostAddress = newAddress();
  host = await bookableMember(guild, { name: 'Host', email: hostAddress });
  link = await newLink(guild, { location: 'Room 2' }, host);
});

export const hostsDay = () => agenda(guild, '2027-03-01', '2027-03-01', host);
export const requests = () => `/calendar/booking-links/${guild.id}/requests`;
export const headingsOf = async (address) =>
  (await service.mailTo(address)).map(({ subject }) => subject.split(':')[0]).sort();
export const mailHeaded = async (address, heading) =>
  (await service.mailTo(address)).find(({ subject }) => subject.startsWith(heading));

/** A link of the same host's in a second guild. */
export async function linkElsewhere(fields) {
  const other = await service.guild();
  await service.operator.ok.put(`${other.path}/members/${host.id}`, {});
  return newLink(other, fields, host);
}

import type { IdentityProvider } from '../../../../entities/identity';
import type { Services } from '../../kernel/services';
import { discordProvider } from './discord';
import { oidcProvider } from './oidc';

export const providersOf = ({ settings }: Services) =>
  [oidcProvider(settings), discordProvider(settings)].filter((provider) => provider !== undefined);

export const providerOf = (services: Services, id: IdentityProvider) =>
  providersOf(services).find((provider) => provider.id === id);

export const signInPath = (id: IdentityProvider) => `/consumer/v1/auth/${id.toLowerCase()}`;

export const signInOptions = (services: Services) => ({
  password: services.settings.PASSWORD_SIGN_IN,
  providers: providersOf(services).map(({ id, name }) => ({
    id,
    name,
    url: services.urls.base + signInPath(id),
  })),
});

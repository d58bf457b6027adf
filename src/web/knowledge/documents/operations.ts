import { graphql } from '../../../client/graphql';

export const CREATE_DOCUMENT = graphql(`
  mutation CreateDocument($guildId: ID!, $input: DocumentCreateInput!) {
    documentCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

export const CHANGE_DOCUMENT = graphql(`
  mutation ChangeDocument($guildId: ID!, $id: ID!, $input: DocumentUpdateInput!) {
    documentUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

export const DELETE_DOCUMENT = graphql(`
  mutation DeleteDocument($guildId: ID!, $id: ID!) {
    documentDelete(guildId: $guildId, id: $id)
  }
`);

export const CREATE_TOPIC = graphql(`
  mutation CreateTopic($guildId: ID!, $input: TopicCreateInput!) {
    topicCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

export const CHANGE_TOPIC = graphql(`
  mutation ChangeTopic($guildId: ID!, $id: ID!, $input: TopicUpdateInput!) {
    topicUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

export const DELETE_TOPIC = graphql(`
  mutation DeleteTopic($guildId: ID!, $id: ID!) {
    topicDelete(guildId: $guildId, id: $id)
  }
`);

import { graphql } from '../../client/graphql';

/** A page that says "check your mail" asks this first. */
export const SENDS_MAIL = graphql(`
  query SendsMail {
    sendsMail
  }
`);

import '@fontsource-variable/inter';
import { ApolloProvider } from '@apollo/client/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { client } from './api/client';
import { App } from './app';
import { BASE_PATH } from './shell/base-path';
import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';

const root = document.getElementById('root');
if (root)
  createRoot(root).render(
    <StrictMode>
      <ApolloProvider client={client}>
        <Router base={BASE_PATH}>
          <App />
        </Router>
      </ApolloProvider>
    </StrictMode>,
  );

from tests.agent.strategies.market import catalog as catalog

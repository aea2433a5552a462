package org.apache.pinot.broker.requesthandler;

import org.apache.pinot.common.config.provider.TableCache;

/** Stands in for the broker's handlers, with the two fields that lead to its tables. */
public final class BrokerRequestHandler {
    final BrokerRequestHandler _singleStageBrokerRequestHandler = this;
    final TableCache _tableCache;

    public BrokerRequestHandler(TableCache tables) {
        _tableCache = tables;
    }
}

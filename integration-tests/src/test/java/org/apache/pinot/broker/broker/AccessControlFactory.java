package org.apache.pinot.broker.broker;

import java.util.Set;
import javax.ws.rs.NotAuthorizedException;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.core.auth.FineGrainedAccessControl;
import org.apache.pinot.spi.auth.BasicAuthorizationResultImpl;

/** Stands in for the broker's access control. A caller is the name of the one table that it may not read. */
public final class AccessControlFactory implements FineGrainedAccessControl {
    public AccessControlFactory create() {
        return this;
    }

    public BasicAuthorizationResultImpl authorize(String caller) {
        if (caller.equals("nobody")) {
            throw new NotAuthorizedException("Basic");
        }
        return new BasicAuthorizationResultImpl(true);
    }

    public BasicAuthorizationResultImpl authorize(String caller, Set<String> tables) {
        return new BasicAuthorizationResultImpl(!tables.contains(caller));
    }

    public BasicAuthorizationResultImpl authorize(String caller, BrokerRequest query) {
        return authorize(caller, Set.of(query.getQuerySource().getTableName()));
    }
}

package org.apache.pinot.broker.api.resources.conform;

import io.pinotconform.compat.WebRole;
import io.pinotconform.plugin.broker.PathFilter;
import javax.inject.Inject;
import javax.ws.rs.container.PreMatching;
import javax.ws.rs.core.Configuration;
import javax.ws.rs.ext.Provider;
import org.glassfish.jersey.internal.inject.InjectionManager;

/** It is public for Pinot alone. */
@Provider
@PreMatching
public final class BrokerPathFilter extends PathFilter {
    @Inject
    public BrokerPathFilter(InjectionManager services, Configuration application) {
        super(WebRole.BROKER, services, application);
    }
}

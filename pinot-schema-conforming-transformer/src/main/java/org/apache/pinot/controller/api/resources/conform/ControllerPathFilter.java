package org.apache.pinot.controller.api.resources.conform;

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
public final class ControllerPathFilter extends PathFilter {
    @Inject
    public ControllerPathFilter(InjectionManager services, Configuration application) {
        super(WebRole.CONTROLLER, services, application);
    }
}

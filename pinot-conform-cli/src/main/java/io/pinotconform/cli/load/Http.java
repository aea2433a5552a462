package io.pinotconform.cli.load;

import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.util.Timeout;

/** The HTTP client for a webhook. It follows no redirect and repeats no request. */
public final class Http {
    private Http() {}

    public static HttpClientBuilder client(Timeout connect, Timeout read) {
        ConnectionConfig timeouts = ConnectionConfig.custom()
                .setConnectTimeout(connect)
                .setSocketTimeout(read)
                .build();
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .useSystemProperties()
                        .setDefaultConnectionConfig(timeouts)
                        .build())
                .disableRedirectHandling()
                .disableAutomaticRetries();
    }
}

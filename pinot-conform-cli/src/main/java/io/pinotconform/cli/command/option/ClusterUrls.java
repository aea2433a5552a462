package io.pinotconform.cli.command.option;

import io.pinotconform.cli.store.cluster.PinotApi;

/** Turns the options that name a part of a cluster into clients, with the token from the environment. */
public final class ClusterUrls {
    private ClusterUrls() {}

    public static PinotApi controller(String url) {
        return client("controller", url, "http://localhost:9000");
    }

    public static PinotApi broker(String url) {
        return client("broker", url, "http://localhost:8099");
    }

    private static PinotApi client(String role, String url, String example) {
        if (!PinotApi.isUrl(url)) {
            // The URL is not quoted, as it may hold a password.
            throw new WrongCall("--" + role + " takes a URL like " + example + ", with no user, password or query."
                    + " A token goes in " + PinotApi.TOKEN_VARIABLE + ".");
        }
        return new PinotApi(role, url, System::getenv);
    }
}

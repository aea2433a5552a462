package io.pinotconform.cli.command.option;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.pinotconform.cli.Main;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.apache.commons.io.FileUtils;
import org.apache.hc.core5.ssl.SSLContexts;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** The credentials of the command line, in a process of its own, since a JVM reads its key store once. */
public class ClusterUrlsTest {
    private static final String PASSWORD = "changeit";

    private Path _folder;

    @BeforeClass
    public void makeFolder() throws Exception {
        _folder = Files.createTempDirectory("credentials");
    }

    @AfterClass
    public void removeFolder() throws Exception {
        FileUtils.deleteDirectory(_folder.toFile());
    }

    @Test
    public void theClientCertificateAndTheTokenFileAreSent() throws Exception {
        String keys = "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -keystore keys -storepass ";
        run(Map.of(), "keytool", (keys + PASSWORD).split(" "));
        Files.writeString(_folder.resolve("token"), "Basic s3cret\n");
        List<String> tokens = new CopyOnWriteArrayList<>();
        HttpsServer broker = brokerThatNeedsACertificate(tokens);
        try {
            run(
                    Map.of("PINOT_CONFORM_TOKEN_FILE", "token", "CLASSPATH", System.getProperty("java.class.path")),
                    "java",
                    "-XX:TieredStopAtLevel=1",
                    "-Djavax.net.ssl.keyStore=keys",
                    "-Djavax.net.ssl.keyStorePassword=" + PASSWORD,
                    "-Djavax.net.ssl.trustStore=keys",
                    "-Djavax.net.ssl.trustStorePassword=" + PASSWORD,
                    Main.class.getName(),
                    "query",
                    "--broker=https://127.0.0.1:" + broker.getAddress().getPort(),
                    "SELECT a FROM logs");
        } finally {
            broker.stop(0);
        }
        assertEquals(tokens, List.of("Basic s3cret"));
    }

    private HttpsServer brokerThatNeedsACertificate(List<String> tokens) throws Exception {
        char[] password = PASSWORD.toCharArray();
        SSLContext tls = SSLContexts.custom()
                .loadKeyMaterial(_folder.resolve("keys"), password, password)
                .loadTrustMaterial(_folder.resolve("keys"), password)
                .build();
        HttpsServer broker = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        broker.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters strict = tls.getDefaultSSLParameters();
                strict.setNeedClientAuth(true);
                parameters.setSSLParameters(strict);
            }
        });
        broker.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                tokens.add(exchange.getRequestHeaders().getFirst("Authorization"));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("{\"exceptions\":[]}".getBytes(UTF_8));
            }
        });
        broker.start();
        return broker;
    }

    private void run(Map<String, String> environment, String tool, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", tool).toString());
        Path printed = _folder.resolve("printed");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(_folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(printed.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertTrue(process.waitFor(3, TimeUnit.MINUTES), tool + " hangs");
            assertEquals(process.exitValue(), 0, Files.readString(printed));
        } finally {
            process.destroyForcibly();
        }
    }
}

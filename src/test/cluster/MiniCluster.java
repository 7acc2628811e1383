import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/** Runs HDFS and YARN on loopback until it is killed. Their settings appear in a given folder. */
final class MiniCluster {
  private MiniCluster() {}

  public static void main(String[] args) throws Exception {
    // Hadoop's threads would keep a cluster alive that has failed to start.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            });
    Path folder = Path.of(args[0]);
    var settings = new YarnConfiguration();
    settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, folder.resolve("hdfs").toString());
    settings.set("yarn.resourcemanager.bind-host", "127.0.0.1");
    settings.set("yarn.nodemanager.bind-host", "127.0.0.1");
    settings.set("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
    settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
    settings.set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "8192");
    var hdfs = new MiniDFSCluster.Builder(settings).build();
    hdfs.waitActive();

    var yarn = new MiniYARNCluster("hankelite", 1, 1, 1);
    yarn.init(settings);
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(300_000)) {
      throw new IllegalStateException("The node manager did not connect.");
    }

    Path draft = folder.resolve("draft.xml");
    try (var out = Files.newOutputStream(draft)) {
      var forClients = new Configuration(yarn.getConfig());
      // This names a class that only the mini cluster has.
      forClients.unset("net.topology.node.switch.mapping.impl");
      forClients.writeXml(out);
    }
    Files.move(draft, Files.createDirectories(folder.resolve("conf")).resolve("yarn-site.xml"));
    Thread.currentThread().join();
  }
}

<?xml version="1.0" encoding="UTF-8"?>
<evaluation>
  <qa_pair>
    <question>You want to cap the ZFS ARC with a kernel parameter instead of a modprobe file. Find the parameter's name, then the file that holds the kernel command line on a host that boots with systemd-boot. Answer with that file.</question>
    <answer>/etc/kernel/cmdline</answer>
  </qa_pair>
  <qa_pair>
    <question>Find the service that the firewall chapter lists for TCP port 3128. Which user does its daemon run as?</question>
    <answer>www-data</answer>
  </qa_pair>
  <qa_pair>
    <question>List the storage back ends in the storage chapter. In the one for SMB shares, in which directory is the password of a share saved?</question>
    <answer>/etc/pve/priv/storage/</answer>
  </qa_pair>
  <qa_pair>
    <question>Of the SDN zone types, one tunnels layer 2 frames in UDP. Which destination port does it use by default?</question>
    <answer>4789</answer>
  </qa_pair>
  <qa_pair>
    <question>The range for automatic VMIDs is set in a cluster-wide file. In the reference for that file, what is the default prefix of generated MAC addresses?</question>
    <answer>BC:24:11</answer>
  </qa_pair>
  <qa_pair>
    <question>A user is locked out after too many wrong TOTP codes and has lost the phone too. Find out how the lock is lifted, then which command removes the user's second factors altogether. Answer with that command.</question>
    <answer>pveum user tfa delete</answer>
  </qa_pair>
  <qa_pair>
    <question>One of the notification target types is a self-hosted push service. Which port does the guide's example URL for its server have?</question>
    <answer>8888</answer>
  </qa_pair>
  <qa_pair>
    <question>Find the cluster service that uses UDP ports 5405-5412. Which setting in its configuration file decides which of its links is used first?</question>
    <answer>knet_link_priority</answer>
  </qa_pair>
  <qa_pair>
    <question>The HA start failure policy has a limit for restarts and one for relocations. When both are used up, the service is in error. Which command line leads out of that state, for VM 100?</question>
    <answer>ha-manager set vm:100 --state disabled</answer>
  </qa_pair>
  <qa_pair>
    <question>Replication jobs take a schedule. In the appendix that defines its format, which command shows when an expression fires next?</question>
    <answer>systemd-analyze calendar</answer>
  </qa_pair>
</evaluation>

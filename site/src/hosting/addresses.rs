//! Which of this computer's addresses a friend's phone is likeliest to reach. It only reads the
//! system's tables, and sends nothing.

use std::net::{IpAddr, Ipv4Addr};

/// How the names of VPNs' interfaces start. They may hold the default route, but lead to no phone in the room.
const TUNNELS: [&str; 6] = ["tun", "utun", "wg", "wireguard", "tailscale", "zt"];
/// How the names of containers' and virtual machines' interfaces start.
const VIRTUAL: [&str; 8] = ["docker", "br-", "veth", "virbr", "vmnet", "vmware", "vboxnet", "virtualbox"];

#[derive(Clone, Debug)]
struct InterfaceAddress {
    name: String,
    ip: Ipv4Addr,
    is_point_to_point: bool,
    /// The lowest metric among the default routes through this interface, if it has any.
    default_route: Option<u32>,
}

/// The IPv4 addresses beyond loopback, the likeliest first.
pub(crate) fn own_addresses() -> Vec<IpAddr> {
    let mut defaults = netroute::list_routes().unwrap_or_default();
    defaults.retain(|route| route.destination.prefix_len == 0 && route.destination.addr.is_ipv4());
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.into_iter().filter(if_addrs::Interface::is_oper_up).filter_map(|interface| {
        let IpAddr::V4(ip) = interface.ip() else { return None };
        let own_defaults = defaults.iter().filter(|route| route.ifindex == interface.index);
        let default_route = own_defaults.map(|route| route.metric.unwrap_or(0)).min();
        Some(InterfaceAddress {
            ip,
            is_point_to_point: interface.is_p2p(),
            default_route,
            name: interface.name,
        })
    });
    likeliest_first(addresses.collect())
}

fn likeliest_first(mut addresses: Vec<InterfaceAddress>) -> Vec<IpAddr> {
    addresses.retain(|address| !address.ip.is_loopback());
    addresses.sort_by_key(|&InterfaceAddress { ref name, ip, is_point_to_point, default_route }| {
        let is_among = |starts: &[&str]| starts.iter().any(|start| name.to_lowercase().starts_with(start));
        let is_tunnel = is_point_to_point || is_among(&TUNNELS);
        let metric = default_route.filter(|_| !is_tunnel).map_or(u64::MAX, u64::from);
        (metric, is_among(&VIRTUAL), is_tunnel, ip.is_link_local(), !ip.is_private(), ip)
    });
    addresses.into_iter().map(|address| address.ip.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(interfaces: &[(&str, &str, Option<u32>)]) -> Vec<String> {
        let addresses = interfaces.iter().map(|&(name, ip, default_route)| InterfaceAddress {
            name: name.into(),
            ip: ip.parse().unwrap(),
            is_point_to_point: false,
            default_route,
        });
        likeliest_first(addresses.collect()).iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn the_default_route_comes_first_whatever_the_others_are_called() {
        let windows = [("Ethernet 2", "192.168.56.1", None), ("Wi-Fi", "192.168.178.23", Some(35))];
        assert_eq!(order(&windows), ["192.168.178.23", "192.168.56.1"]);
        let docked = [("wlan0", "10.0.0.2", Some(600)), ("eth0", "10.0.0.3", Some(100))];
        assert_eq!(order(&docked), ["10.0.0.3", "10.0.0.2"]);
        let hyper_v = [("Ethernet 2", "192.168.56.1", None), ("vEthernet (External)", "10.0.0.3", Some(25))];
        assert_eq!(order(&hyper_v), ["10.0.0.3", "192.168.56.1"]);
    }

    #[test]
    fn a_vpn_that_takes_the_default_route_does_not_take_the_invitation() {
        let vpn = [("wg0", "10.8.0.2", Some(0)), ("wlan0", "192.168.1.7", Some(600))];
        assert_eq!(order(&vpn), ["192.168.1.7", "10.8.0.2"]);
    }

    #[test]
    fn without_a_default_route_a_real_interface_comes_first_and_loopback_never() {
        let hotspot =
            [("lo", "127.0.0.1", None), ("vboxnet0", "192.168.56.1", None), ("wlan0", "192.168.137.1", None)];
        assert_eq!(order(&hotspot), ["192.168.137.1", "192.168.56.1"]);
        assert!(order(&hotspot[..1]).is_empty());
    }
}
